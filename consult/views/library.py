"""Finding and keeping conversations."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from consult import actions
from consult.access import conversations_of, owned_consultation, owned_conversation
from consult.export import as_markdown
from consult.search import matching
from consult.views.responses import address_of
from jyotisha.accounts.access import signed_in_user
from jyotisha.gone import delete_once
from jyotisha.problems import Problem

MAX_QUERY_LENGTH = 100
_ARCHIVING = {
    True: gettext_lazy("The conversation was archived. It is under All conversations, in Archived."),
    False: gettext_lazy("The conversation is back in your list."),
}


@login_required
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip()[:MAX_QUERY_LENGTH]
    archived = "archived" in request.GET
    found = conversations_of(signed_in_user(request)).order_by("-active_at", "-pk")
    found = matching(found, query) if query else found.filter(archived=archived)
    page = Paginator(found, 30).get_page(request.GET.get("page"))
    return render(request, "consult/search.html", {"query": query, "archived": archived, "found": page})


@login_required
@require_POST
def arrange(request: HttpRequest, pk: int) -> HttpResponse:
    conversation = owned_consultation(signed_in_user(request), pk)
    flags = {name: request.POST[name] == "yes" for name in ("pinned", "archived") if name in request.POST}
    try:
        if "title" in request.POST:
            actions.rename(conversation, request.POST["title"])
        if flags:
            actions.arrange(conversation, **flags)
        if "archived" in flags:
            messages.success(request, _ARCHIVING[flags["archived"]])
    except Problem as problem:
        messages.error(request, problem.message)
    return redirect("consult:home" if flags.get("archived") else address_of(conversation))


@login_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    delete_once(request, lambda: owned_consultation(signed_in_user(request), pk), actions.delete)
    messages.success(request, _("The conversation was deleted."))
    return redirect("consult:home")


@login_required
def export(request: HttpRequest, pk: int) -> HttpResponse:
    conversation = owned_conversation(signed_in_user(request), pk)
    disposition = content_disposition_header(True, f"jyotisha-{conversation.pk}.md")
    return HttpResponse(
        as_markdown(conversation), "text/markdown; charset=utf-8", headers={"Content-Disposition": disposition}
    )
