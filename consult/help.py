"""The page of crisis lines. It needs no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from consult.guide.helplines import REGIONS


def crisis_lines(request: HttpRequest) -> HttpResponse:
    return render(request, "consult/help.html", {"regions": REGIONS.values()})
