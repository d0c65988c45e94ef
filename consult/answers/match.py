"""Answers about how two people suit each other."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from django.urls import reverse

from consult.answers import names
from consult.answers.situation import Answer, FollowUp, Person, Situation
from consult.answers.voice import Voice, markdown_table, paragraphs, word
from consult.facts import lookups, wording
from consult.facts.whole_chart import partner_chart
from consult.menus import Menu
from consult.questions.question import Aim, Form, Question, Term
from jyotisha.astro.ashtakoota import MOST_POINTS, Match, Points
from jyotisha.astro.zodiac import LAGNA
from jyotisha.judgement.findings import Finding, Tone
from jyotisha.judgement.life import Status
from jyotisha.judgement.match import judge_match, kootas
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement, MatchJudgement
from jyotisha.language.guard import Facts

_PASS_MARK = 18


def reply(question: Question, situation: Situation) -> Answer:
    own, other, voice = situation.person, situation.partner, Voice.of(situation)
    if not other:
        return _ask_for_the_other(question, situation, voice)
    is_business = question.aim == Aim.BUSINESS or question.matters[:1] in ((Matter.CAREER,), (Matter.WEALTH,))
    genders = (None, None) if is_business else (own.life.gender, other.life.gender)
    found = judge_match(own.natal, other.natal, situation.today, genders, is_business)
    kind, name = _kind(found), _name(other)
    opening = [
        word(f"match.{kind}.{_verdict(found)}", name=name),
        word(f"match.{kind}.score", points=lookups.points_text(Points(*found.points))),
        word("match.love.lifted") if _is_lifted(found) else "",
        *_framed(("fits", "fits_too"), _fits(found), found),
    ]
    rubs = _rubs(found)
    against = [*_framed(("rubs", "rubs_too"), rubs, found)] or [word("match.frame.no_rub")]
    step = word(f"match.{rubs[0].detail}.{kind}.step" if rubs else f"match.{kind}.step")
    limit = voice.say_once(f"match.{kind}.limit") if is_business or found.tone == Tone.DEMANDING else ""
    note = "" if all(each.holds for each in _parts(found)) else word("match.note.range")
    text = paragraphs(
        opening,
        [*against, _mars(found, name), _sides(found, name)],
        [_window(found, own.life.status == Status.MARRIED), step, limit],
        [_table(kootas(own.natal, other.natal, genders), found)],
        [note],
    )
    return Answer(text, Judgement(match=found), is_reading=True, follow_ups=_follow_ups(found), note=note)


def _ask_for_the_other(question: Question, situation: Situation, voice: Voice) -> Answer:
    if question.birth:
        return Answer(paragraphs([voice.say("match.need.typed"), voice.say_once("match.need.free")]))
    asking = voice.say("match.need.choose" if situation.has_others else "match.need.details")
    link = word("match.need.add", url=reverse("accounts:new_profile"))
    text = paragraphs([asking, voice.say_once("match.need.sun_sign"), link])
    return Answer(text, menu=Menu.PARTNERS if situation.has_others else "")


def _kind(found: MatchJudgement) -> str:
    return "work" if found.is_business else "love"


def _name(other: Person | None) -> str:
    return (other and other.name) or word("match.other")


def _finding(found: MatchJudgement, rule: str) -> Finding | None:
    return next((each for each in found.findings if each.rule == rule), None)


def _verdict(found: MatchJudgement) -> str:
    return "open" if _finding(found, "match_open") else found.tone


def _is_lifted(found: MatchJudgement) -> bool:
    return not found.is_business and found.points[1] < _PASS_MARK and found.tone != Tone.DEMANDING


def _parts(found: MatchJudgement) -> list[Finding]:
    return [each for each in found.findings if each.rule == "koota"]


def _excuse(found: MatchJudgement, part: Finding) -> Finding | None:
    excuse = _finding(found, f"{part.detail}_dosha_cancelled")
    return excuse if excuse and excuse.holds else None


def _fits(found: MatchJudgement) -> list[Finding]:
    """Two pairs in three have full points for Nadi, so it says the least about this one."""
    return sorted(
        (each for each in _parts(found) if each.holds and each.effect > 0), key=lambda it: it.detail == "nadi"
    )


def _rubs(found: MatchJudgement) -> list[Finding]:
    return [each for each in _parts(found) if each.holds and each.effect < 0]


def _framed(frames: tuple[str, str], parts: list[Finding], found: MatchJudgement) -> Iterator[str]:
    excused: dict[str, list[str]] = defaultdict(list)
    for frame, part in zip(frames, parts, strict=False):
        about, text = word(f"match.{part.detail}.about"), word(f"match.{part.detail}.{_kind(found)}.{frames[0]}")
        yield word(f"match.frame.{frame}", about=about, text=text)
        if excuse := _excuse(found, part):
            excused[excuse.detail].append(about)
    for cause, abouts in excused.items():
        yield word("match.frame.softened", cause=word(f"match.cause.{cause}"), about=wording.listed(abouts))


def _mars(found: MatchJudgement, name: str) -> str:
    rule = next((each.rule for each in found.findings if each.rule.startswith("mangal_")), "none")
    return "" if found.is_business else word(f"match.mars.{rule}", name=name)


def _promises(found: MatchJudgement) -> list[str]:
    promises = (_finding(found, f"{side}_promise") for side in ("own", "other"))
    return [word(f"match.promise.{each.detail}") for each in promises if each]


def _sides(found: MatchJudgement, name: str) -> str:
    own, other = _promises(found)
    return word(
        f"match.{_kind(found)}.sides.{'same' if own == other else 'different'}", own=own, other=other, name=name
    )


def _window(found: MatchJudgement, is_married: bool) -> str:
    if not found.shared_windows:
        return word(f"match.{_kind(found)}.no_window")
    first = min(found.shared_windows, key=lambda window: window.start)
    key = "window_married" if is_married and not found.is_business else "window"
    return word(f"match.{_kind(found)}.{key}", span=names.span(first.start, first.end))


def _table(match: Match, found: MatchJudgement) -> str:
    """Business partners get only their six parts, and so no total."""
    table = lookups.match_table(match)["table"]
    judged = {each.detail for each in _parts(found)}
    rows = table["rows"]
    if found.is_business:
        rows = [row for part, row in zip(match.parts, rows, strict=False) if part in judged]
    return markdown_table(table["head"], rows)


def _follow_ups(found: MatchJudgement) -> tuple[FollowUp, ...]:
    why_button = FollowUp(word("days.ask.why"), Question(Form.WHY))
    if found.is_business:
        return why_button, FollowUp(word("match.ask.work"), Question(Form.NATURE, (Matter.CAREER,), aim=Aim.BUSINESS))
    return (
        why_button,
        FollowUp(word("match.ask.love"), Question(Form.NATURE, (Matter.RELATIONSHIP,), aim=Aim.LOVE_STYLE)),
        FollowUp(word("match.ask.mars"), Question(Form.MEANING, term=Term.MANGAL_DOSHA)),
    )


def _moon_lines(found: MatchJudgement) -> Iterator[str]:
    for part in _parts(found):
        koota = lookups.KOOTA_NAMES[part.detail]
        values = {"about": word(f"match.{part.detail}.about"), "points": f"{part.amount:g}"}
        key = "match.why.part" if part.holds else "match.why.unsettled"
        yield word(key, koota=koota, most=MOST_POINTS[part.detail], **values)
        if excuse := _excuse(found, part):
            yield word("match.why.cancelled", koota=koota, cause=word(f"match.cause.{excuse.detail}"))
        elif (dosha := _finding(found, f"{part.detail}_dosha")) and dosha.holds:
            yield word("match.why.dosha", koota=koota)
    yield word("match.why.roles" if _finding(found, "traditional_roles") else "match.why.no_roles")


def _lord_line(natal: Natal, key: str, house: int, name: str) -> str:
    """Nothing unless the houses are certain."""
    if natal.time_unknown or not natal.sign_holds(LAGNA):
        return ""
    lord = int(natal.chart.house_lords()[house - 1])
    place = wording.house(int(natal.chart.houses()[lord]))
    return word(f"match.why.{key}", name=name, planet=wording.planet(lord), house=wording.house(house), place=place)


def _side_lines(found: MatchJudgement, own: Natal, other: Person | None) -> list[str]:
    """What each chart brings by itself."""
    house, name = FACTORS[Matter.CAREER if found.is_business else Matter.RELATIONSHIP].house, _name(other)
    own_promise, other_promise = _promises(found)
    return [
        word("match.why.side", who=word("match.why.own"), promise=own_promise),
        _lord_line(own, "own_lord", house, name),
        word("match.why.side", who=word("match.why.other", name=name), promise=other_promise),
        _lord_line(other.natal, "lord", house, name) if other else "",
    ]


def _lines(found: MatchJudgement, own: Natal, other: Person | None) -> list[str]:
    lines = [*_moon_lines(found), _mars(found, _name(other)).rstrip("。."), *_side_lines(found, own, other)]
    windows = sorted(found.shared_windows, key=lambda window: window.start)
    lines += [word("match.why.window", span=names.span(each.start, each.end)) for each in windows[:2]]
    return [line for line in lines if line]


def why(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    assert judgement.match
    voice, lines = Voice.of(situation), _lines(judgement.match, situation.person.natal, situation.partner)
    closing = voice.say_once(f"match.{_kind(judgement.match)}.limit")
    return Answer(
        paragraphs([voice.say("match.why.opening")], ["\n".join(f"- {it}" for it in lines)], [closing]), judgement
    )


def simpler(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    assert judgement.match
    verdict = Voice.of(situation).say(f"match.simpler.{_verdict(judgement.match)}")
    rub = [word("match.simpler.rub", about=word(f"match.{each.detail}.about")) for each in _rubs(judgement.match)[:1]]
    return Answer(paragraphs([verdict, *rub]), judgement)


def basis(judgement: Judgement, natal: Natal) -> list[str]:
    assert judgement.match
    found, name = judgement.match, word("match.other")
    score = word(f"match.{_kind(found)}.score", points=lookups.points_text(Points(*found.points)))
    return [word(f"match.{_kind(found)}.{_verdict(found)}", name=name), score, *_lines(found, natal, None)]


def partner_facts(judgement: Judgement, partner: Person, today: date) -> Facts:
    """The other chart and the points, for the guard. A part that depends on the minute may have any score."""
    assert judgement.match
    scores = {
        part.detail: [part.amount or 0]
        if part.holds
        else [half / 2 for half in range(2 * MOST_POINTS[part.detail] + 1)]
        for part in _parts(judgement.match)
    }
    return partner_chart(partner.natal, today, partner.name, {**scores, "total": judgement.match.points})
