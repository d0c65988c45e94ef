from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import TypeAdapter

from jyotisha.accounts import revisions
from jyotisha.accounts.access import owned_profile, signed_in_user
from jyotisha.accounts.intake.wording import describe
from jyotisha.accounts.locks import lock_account
from jyotisha.accounts.models import MAX_PROFILES, Profile, User
from jyotisha.accounts.transfer import jhd, sheets
from jyotisha.accounts.transfer.files import read_births
from jyotisha.accounts.transfer.rows import Person, Row, person_in
from jyotisha.admin_tools import csv_response
from jyotisha.problems import Problem

_ROW = TypeAdapter(Row)
_SALT = "import"
_SAME_PLACE_DEGREES = 0.001


@login_required
def import_profiles(request: HttpRequest) -> HttpResponse:
    """The preview carries its rows in the form, so that nothing is stored until it is confirmed."""
    user, files = signed_in_user(request), request.FILES.getlist("file")
    try:
        if "save" in request.POST:
            added = _save(user, _ticked(request))
            done = ngettext("%(count)d person was added.", "%(count)d people were added.", added)
            messages.success(request, done % {"count": added})
            return redirect("accounts:profiles" if user.profiles.exists() else "accounts:import")
        found = _read(files)
    except Problem as problem:
        found = [problem, *([] if files else _ticked(request))]
    saved = list(user.profiles.select_related("current"))
    people = [
        {
            "person": person,
            "birth": describe(person.birth.as_revision()),
            "is_saved": _is_among(person, saved),
            "value": signing.dumps(_ROW.dump_python(person.row, mode="json"), salt=_SALT, compress=True),
        }
        for person in found
        if isinstance(person, Person)
    ]
    context = {
        "people": people,
        "problems": [each for each in found if isinstance(each, Problem)],
        "room": MAX_PROFILES - len(saved),
        "new": sum(not each["is_saved"] for each in people),
    }
    return render(request, "accounts/import.html", context)


def _read(files: list[UploadedFile]) -> list[Person | Problem]:
    found: list[Person | Problem] = []
    for file in files:
        try:
            found += read_births(file.name or "", file.read())
        except Problem as problem:
            found.append(Problem(problem.code, f"{file.name} · {problem.message}"))
        if len(found) > MAX_PROFILES:
            message = _("The file has more than %(limit)d people, which is all that an account holds.")
            raise Problem("too_many_profiles", message % {"limit": MAX_PROFILES})
    return found


def _ticked(request: HttpRequest) -> list[Person]:
    try:
        rows = [signing.loads(value, salt=_SALT) for value in request.POST.getlist("person")[:MAX_PROFILES]]
    except signing.BadSignature:
        return []
    return [person_in(_ROW.validate_python(row)) for row in rows]


@transaction.atomic
def _save(user: User, people: list[Person]) -> int:
    """All or none. Whoever is already saved is passed over, so a double click adds nobody twice."""
    lock_account(user.pk)
    saved = list(user.profiles.select_related("current"))
    before = len(saved)
    for person in people:
        if not _is_among(person, saved):
            row = person.row
            saved.append(
                revisions.create_profile(user, row.name, person.birth, is_self=False, conventions=row.conventions)
            )
    return len(saved) - before


def _is_among(person: Person, profiles: list[Profile]) -> bool:
    birth = person.birth
    return any(
        (each.name, each.current.instant) == (person.row.name, birth.reported_instant)
        and abs(each.current.latitude - birth.latitude) + abs(each.current.longitude - birth.longitude)
        < _SAME_PLACE_DEGREES
        for each in profiles
    )


@login_required
def export_csv(request: HttpRequest) -> HttpResponse:
    profiles = signed_in_user(request).profiles.select_related("current")
    return csv_response("jyotisha.csv", sheets.HEADINGS, sheets.cells_of(profiles))


@login_required
def export_jhd(request: HttpRequest, pk: int) -> HttpResponse:
    profile = owned_profile(request.user, pk)
    name = "".join("_" if each in '\\/:*?"<>|' or not each.isprintable() else each for each in profile.name)
    response = HttpResponse(jhd.write(profile.current), content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.jhd") or ""
    return response
