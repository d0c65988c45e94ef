from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

IMPORT_PATH = "/profiles/import/"
MAX_FILE_BYTES = 1024 * 1024


def most_bytes_for(path: str) -> int:
    """Of a request's body. Only the import takes a file."""
    return (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) + MAX_FILE_BYTES * (path == IMPORT_PATH)


def refuse_large_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Django's own limit leaves out uploaded files, and its answer is a bare 400."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if str(length).isdecimal() and int(length) > most_bytes_for(request.path):
            return render(request, "413.html", {"is_file": request.path == IMPORT_PATH}, status=413)
        return get_response(request)

    return middleware
