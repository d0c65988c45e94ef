from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import add_never_cache_headers
from django_htmx.middleware import HtmxDetails


def guard_personal_pages(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Nothing shown to a signed-in user is cached, and an action that outlives the sign-in leads to signing in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, htmx, sign_in = get_response(request), HtmxDetails(request), resolve_url(settings.LOGIN_URL)
        if request.user.is_authenticated:
            add_never_cache_headers(response)
        elif htmx and response.get("Location", "").startswith(sign_in):
            # htmx would follow the redirect, report success, and swap the sign-in page into a part of this one.
            page = htmx.current_url_abs_path
            return HttpResponse(status=401, headers={"HX-Redirect": redirect_to_login(page).url if page else sign_in})
        return response

    return middleware
