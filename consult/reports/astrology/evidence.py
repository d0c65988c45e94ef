"""The judgement as a model gets it: whole, where a reply's card has only the weightiest."""

from collections.abc import Iterable

from consult.answers.explaining import lines
from consult.answers.verdicts import LIVELY, dates_of
from consult.facts import sections, wording
from consult.facts.basis import Basis
from consult.facts.card import assemble, chart_sections
from consult.facts.sections import Section, section
from consult.reports.astrology.study import Study
from jyotisha.astro.zodiac import JUPITER, SATURN
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.results import PeriodJudgement, Window
from jyotisha.language.guard import Facts

_MOST_REASONS = 5
_MOST_EXPLAINED = 3
_MOST_ASIDE = 4


def tables(study: Study) -> list[Section]:
    """The calculated facts, for the reader too."""
    parts, notes, facts = chart_sections(study.natal, study.factors.all_houses, study.factors.division, study.today)
    return assemble(parts, notes, facts).sections


def evidence(study: Study, others: Iterable[Matter]) -> str:
    natal, basis = study.natal, Basis(study.natal, study.today)
    stays = [stay for planet in (JUPITER, SATURN) for stay in natal.transits(planet, study.today, study.end)]
    ahead = [
        sections.dashas(basis, natal.dashas(2, study.today, study.end), study.today),
        sections.transits(basis, stays, study.today),
    ]
    whole = {part["title"]: part for part in (*tables(study), *ahead)}
    judged = [
        _promise(study, study.findings),
        *_windows(study, "window", study.judgement.windows, _MOST_EXPLAINED),
        *(_period(study, part) for part in study.parts),
        *_windows(study, "past window", study.past_windows, 0),
    ]
    for other in map(study.about, others):
        judged += [_period(other, other.period(other.today, other.end))] if study.is_of_a_year else []
        judged += [] if study.is_of_a_year else [_promise(other, other.findings[:_MOST_ASIDE])]
        judged += _windows(other, "window", other.judgement.windows[:1], 0)
    return assemble([*judged, *whole.values()], [], Facts()).text


def _promise(study: Study, findings: Iterable[Finding]) -> Section:
    return section(f"{study.matter}, promise: {study.promise}", lines(findings, study.matter, study.natal.origin))


def _reasons(study: Study, findings: tuple[Finding, ...]) -> list[str]:
    chosen = findings[:_MOST_REASONS]
    dated = (wording.months(*each.during) if each.during else "" for each in chosen)
    return list(dict.fromkeys(map(wording.aside, lines(chosen, study.matter, study.natal.origin), dated)))


def _windows(study: Study, name: str, windows: tuple[Window, ...], explained: int) -> list[Section]:
    return [
        section(
            f"{study.matter}, {name} {rank}: {dates_of(window)}, {window.tone}",
            _reasons(study, window.reasons if rank <= explained else window.reasons[:1]),
        )
        for rank, window in enumerate(windows, 1)
    ]


def _period(study: Study, period: PeriodJudgement) -> Section:
    pace = "lively" if period.activity >= LIVELY else "quiet"
    return section(f"{study.matter}, {dates_of(period)}: {period.tone}, {pace}", _reasons(study, period.findings))
