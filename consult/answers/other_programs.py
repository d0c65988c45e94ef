"""Why another program shows another chart, and what would change under each of the usual causes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from consult.answers.chart_facts import follow_ups
from consult.answers.situation import Answer, Situation
from consult.answers.voice import paragraphs, word
from consult.facts import wording
from consult.questions.question import BODY_TERMS, Question, Term
from jyotisha.accounts.charts.vocabulary import AYANAMSA_NAMES, NODE_NAMES, conventions_name
from jyotisha.astro.chart import Chart
from jyotisha.astro.conventions import Ayanamsa, Node
from jyotisha.astro.vargas import varga_signs
from jyotisha.astro.zodiac import BODIES, KETU, LAGNA, MOON, RAHU, Floats, sign_of
from jyotisha.judgement.natal import Natal, dasha_shift

_HOUR = timedelta(hours=1)
_WORTH_TELLING = timedelta(minutes=10)
_MOST_LISTED = 4


@dataclass(frozen=True)
class _Variant:
    cause: str
    name: str
    longitudes: Floats
    chart: Chart | None = None
    """None for the tropical zodiac, which has no nakshatras or dashas to compare."""


def reply(question: Question, situation: Situation) -> Answer:
    natal = situation.person.natal
    variants, body = list(_variants(natal)), BODY_TERMS.get(question.term)  # type: ignore[arg-type]
    cause = _likeliest(question, variants, natal, body)
    ours = word("programs.ours", conventions=conventions_name(natal.conventions))
    text = paragraphs(
        [word(f"programs.cause.{cause}"), word(f"programs.why.{cause}")], [ours, word(f"programs.step.{cause}")]
    )
    lines = (f"- {wording.labelled(f'**{each.name}**', _changes(natal.chart, each, body))}" for each in variants)
    appendix = "\n".join([word("programs.heading"), "", *lines])
    return Answer(text, follow_ups=follow_ups(replace(question, term=None), situation), appendix=appendix)


def _variants(natal: Natal) -> Iterator[_Variant]:
    chart, used = natal.chart, natal.conventions

    def cast(cause: str, name: str, shift: timedelta = timedelta(), **conventions: Ayanamsa | Node) -> _Variant:
        other = Chart.at(natal.instant + shift, natal.latitude, natal.longitude, replace(used, **conventions))  # type: ignore[arg-type]
        return _Variant(cause, name, other.longitudes, other)

    yield _Variant("tropical", word("programs.name.tropical"), (chart.longitudes + chart.ayanamsa) % 360)
    for ayanamsa in (each for each in Ayanamsa if each != used.ayanamsa):
        yield cast("ayanamsa", word("programs.name.ayanamsa", name=AYANAMSA_NAMES[ayanamsa]), ayanamsa=ayanamsa)
    node = Node.TRUE if used.node == Node.MEAN else Node.MEAN
    yield cast("node", word("programs.name.node", name=NODE_NAMES[node]), node=node)
    local = natal.instant.astimezone(natal.zone)
    if local.dst():
        yield cast("clock", word("programs.name.no_summer_time"), _HOUR)
    else:
        yield cast("clock", word("programs.name.earlier"), -_HOUR)
        yield cast("clock", word("programs.name.later"), _HOUR)
    solar = natal.longitude / 15 * _HOUR - (local.utcoffset() or timedelta())
    if _WORTH_TELLING <= abs(solar) < 4 * _HOUR:
        yield cast("clock", word("programs.name.solar"), solar)


def _likeliest(question: Question, variants: list[_Variant], natal: Natal, body: int | None) -> str:
    """The cause that gives the sign which they saw, or else the usual one for what they asked about."""
    is_vedic = "vedic_program" in question.options or question.term in (Term.DASHA, Term.NAKSHATRA, Term.DIVISION)
    possible = [each for each in variants if each.chart or not is_vedic]
    if body is not None:
        seen = {int(each) for each in question.options if each.isdecimal()} - {natal.signs[body]}
        moved = [each for each in possible if sign_of(each.longitudes)[body] != natal.signs[body]]
        if found := [each for each in moved if not seen or sign_of(each.longitudes)[body] in seen]:
            return found[0].cause
        if seen:
            return "details"
    if body in (RAHU, KETU):
        return "node"
    return "clock" if is_vedic and question.term == Term.DIVISION else "ayanamsa" if is_vedic else "tropical"


def _changes(ours: Chart, variant: _Variant, asked: int | None) -> str:
    signs = sign_of(variant.longitudes).tolist()
    moved = sorted(
        (body for body in range(len(BODIES)) if signs[body] != ours.signs[body]), key=lambda body: body != asked
    )
    found = [_moves(wording.body(body), wording.sign(ours.signs[body]), wording.sign(signs[body])) for body in moved]
    if len(found) > _MOST_LISTED:
        found[_MOST_LISTED - 1 :] = [word("programs.others", count=len(found) - _MOST_LISTED + 1)]
    return wording.clauses(found + list(_finer_changes(ours, variant.chart))) or word("programs.nothing")


def _finer_changes(ours: Chart, other: Chart | None) -> Iterator[str]:
    if other is None:
        return
    if (old := ours.nakshatras[MOON]) != (new := other.nakshatras[MOON]):
        yield _moves(word("programs.birth_star"), wording.nakshatra(old), wording.nakshatra(new))
    old, new = (varga_signs(chart.longitudes[LAGNA], 9) for chart in (ours, other))
    if old != new and ours.signs[LAGNA] == other.signs[LAGNA]:
        yield _moves(word("programs.navamsha"), wording.sign(int(old)), wording.sign(int(new)))
    if abs(days := round(float(dasha_shift(ours, other)))) > 1:
        yield word(f"programs.dashas.{'later' if days > 0 else 'earlier'}", days=abs(days))
    if other.conventions.node != ours.conventions.node:
        degrees = abs((other.longitudes[RAHU] - ours.longitudes[RAHU] + 180) % 360 - 180)
        yield word("programs.nodes", degrees=f"{degrees:.1f}")


def _moves(what: str, old: str, new: str) -> str:
    return word("programs.moves", what=what, old=old, new=new)
