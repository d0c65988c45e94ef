from collections.abc import Callable

from django.core.cache import cache
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from redis import RedisError


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Without Redis a process is still worth a visit: pages poll, and jobs are sent again from their rows."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "unavailable", "down": "database"}, status=503)
    try:
        cache.get("health")
    except RedisError:
        return JsonResponse({"status": "degraded", "down": "redis"})
    return JsonResponse({"status": "ok"})


def answer_health_checks(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Comes first, since a checker asks a process by its own address and over plain HTTP."""
    path = reverse("ops:health")
    return lambda request: health(request) if request.path == path else get_response(request)
