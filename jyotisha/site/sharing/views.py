from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from consult.access import owned_answer
from consult.answers.answering import answer
from consult.answers.situation import Person, Situation
from consult.answers.voice import markdown_table
from consult.exchanges import answer_of
from consult.guide.starters import starter
from consult.labels import ai_label
from consult.markdown import escape_markdown
from consult.models import Message
from consult.views.responses import address_of
from jyotisha.accounts.access import owned_profile, signed_in_user
from jyotisha.accounts.charts.drawing import chart_svg
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.accounts.charts.vocabulary import conventions_name
from jyotisha.accounts.intake.wording import long_date
from jyotisha.accounts.models import BirthRevision
from jyotisha.judgement.days import is_short
from jyotisha.judgement.matters import Matter
from jyotisha.site.sharing.discretion import without_births
from jyotisha.site.sharing.picture import Picture
from jyotisha.site.throttle import throttled

LONGEST_QUESTION = 80


@login_required
def answer_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, reverse("site:answer_image", args=[pk]), address_of(_reply(request, pk).conversation))


@login_required
def chart_page(request: HttpRequest, pk: int) -> HttpResponse:
    owned_profile(request.user, pk)
    return _page(request, reverse("site:chart_image", args=[pk]), reverse("charts:chart", args=[pk]))


@login_required
@throttled("image", 100)
def answer_image(request: HttpRequest, pk: int) -> HttpResponse:
    reply, picture = _reply(request, pk), Picture()
    turn = getattr(reply, "turn", None)
    question = " ".join(turn.question.text.split()) if turn and turn.question else ""
    text = "\n\n".join([reply.text, *(markdown_table(**section["table"]) for section in reply.shown_tables)])
    if not _shows_birth(request):
        births = list(BirthRevision.objects.filter(profile__owner=signed_in_user(request)))
        question, text = without_births(question, births), without_births(text, births, keeps_hours=_is_of_days(reply))
    picture.write(escape_markdown(Truncator(question).chars(LONGEST_QUESTION)), size=18)
    picture.write("\n".join(line for line in text.splitlines() if not line.startswith(">")))
    revision = reply.revision or reply.conversation.profile.current
    _sign(picture, request, revision)
    return HttpResponse(picture.png(request.get_host(), ai_label(reply.author)), content_type="image/png")


@login_required
@throttled("image", 100)
def chart_image(request: HttpRequest, pk: int) -> HttpResponse:
    revision, picture = owned_profile(request.user, pk).current, Picture()
    natal = natal_of(revision)
    today = max(timezone.localdate(), natal.born)
    portrait = answer(starter(Matter.GENERAL, today).question, Situation(Person(natal), today))
    picture.write(portrait.text.split("\n\n")[0], size=16)
    # Degrees would give the minute of birth away.
    picture.draw(chart_svg(natal.chart, with_degrees=_shows_birth(request)))
    if revision.time_unknown:
        picture.write(_("The birth time is unknown, so the ascendant and the houses are not certain."), 11, "soft")
    _sign(picture, request, revision)
    return HttpResponse(picture.png(request.get_host()), content_type="image/png")


def _page(request: HttpRequest, image: str, back: str) -> HttpResponse:
    shows_birth = _shows_birth(request)
    context = {"image": image + "?birth=on" * shows_birth, "shows_birth": shows_birth, "back": back}
    return render(request, "site/share.html", context)


def _reply(request: HttpRequest, pk: int) -> Message:
    reply = owned_answer(signed_in_user(request), pk)
    if reply.is_pending or not reply.text:
        raise Http404
    return reply


def _shows_birth(request: HttpRequest) -> bool:
    return request.GET.get("birth") == "on"


def _is_of_days(reply: Message) -> bool:
    judgement = (stored := answer_of(reply)) and stored.judgement
    return bool(judgement and any(is_short(period.start, period.end) for period in judgement.periods))


def _sign(picture: Picture, request: HttpRequest, birth: BirthRevision) -> None:
    if _shows_birth(request):
        time = "" if birth.time_unknown else birth.clock(birth.instant)
        details = f"{birth.profile.name} · {long_date(birth.local_time.date())} {time} · {birth.place_label}"
        picture.write(escape_markdown(details), 11, "soft")
    picture.write(conventions_name(birth.conventions), 10, "soft")
