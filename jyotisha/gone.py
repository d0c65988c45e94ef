"""Answering a request whose subject another request has just deleted."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.core.cache import cache
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found

logger = logging.getLogger(__name__)

Row = TypeVar("Row")

REPEAT_SECONDS = 3600


class GoneIsNotFound(MiddlewareMixin):
    """A row can go between any two queries, in a page that only reads as well."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, ObjectDoesNotExist):
            return None
        logger.warning("row_gone", extra={"error": type(exception).__qualname__})
        return page_not_found(request, Http404())


def delete_once(request: HttpRequest, find: Callable[[], Row], delete: Callable[[Row], object]) -> None:
    """A double click shows the answer to its second half, so deleting again succeeds. For a stranger it stays a 404."""
    note = f"deleted:{request.user.pk}:{request.path}"
    try:
        row = find()
    except Http404:
        if cache.get(note):
            return
        raise
    cache.set(note, True, REPEAT_SECONDS)
    with suppress(ObjectDoesNotExist):
        delete(row)
