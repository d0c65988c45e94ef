"""The sections that read time: the running period, the windows, each year, and the past."""

from datetime import date, timedelta

from consult.answers import names
from consult.answers.judging import add_months
from consult.answers.verdicts import LIVELY, TONE_POINTS, dates_of
from consult.answers.voice import has, paragraph, paragraphs, word
from consult.facts import wording
from consult.reports.astrology import grounds
from consult.reports.astrology.birth_chart import bold
from consult.reports.astrology.study import Study
from jyotisha.astro.transits import SADE_SATI_PHASES
from jyotisha.astro.zodiac import BODIES, JUPITER, MOON, SATURN, SUN
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Dasha, Transit
from jyotisha.judgement.results import PeriodJudgement, Window
from jyotisha.judgement.strength import strength

_MOST_EXPLAINED = 3
_MOST_RECALLED = 4
_SHORTEST_STAY = timedelta(days=45)
_LONG_WINDOW = timedelta(days=125)
AREAS = (Matter.CAREER, Matter.WEALTH, Matter.RELATIONSHIP, Matter.STUDY, Matter.RELOCATION, Matter.HEALTH)


def _theme(study: Study, lord: int) -> str:
    own = f"{study.matter}.period.{BODIES[lord]}"
    fits = not study.is_of_a_marriage
    return study.voice.say_once(own if fits and has(own) else f"report.period.{BODIES[lord]}")


def _sub_periods(study: Study, start: date, end: date) -> list[Dasha]:
    found = study.natal.dashas(2, start, end) if study.natal.has_dashas else []
    return [each for each in found if min(each.end, end) - max(each.start, start) >= _SHORTEST_STAY] or found[:1]


def _now(study: Study) -> list[list[str]]:
    natal = study.natal
    if not natal.has_dashas:
        return [[study.say("now.no_periods")]]
    running = natal.dashas(2, study.today, study.today)[0]
    major, minor = running.lords
    found = strength(study.chart, minor)
    state = "strong" if found.is_strong else "weak" if found.is_weak else "even"
    return [
        [study.say("now.terms")],
        [
            study.say("now.major", major=wording.body(major), theme=word(f"report.chapter.{BODIES[major]}")),
            study.say("now.minor", minor=wording.body(minor), until=names.month(running.end)),
            _theme(study, minor),
            study.say(f"now.{state}", planet=names.planet(minor)),
        ],
    ]


def _window(study: Study, window: Window, rank: int) -> list[list[str]]:
    heading = study.say(f"window.rank.{rank}", span=dates_of(window), tone=study.say(f"tone.{window.tone}"))
    peak = window.peak if window.end - window.start > _LONG_WINDOW else None
    return [
        [bold(heading), *grounds.activity(study, window), *grounds.ease(study, window)],
        [study.say("window.peak", month=names.month(peak)) if peak else "", study.counsel(window)],
    ]


def no_windows(study: Study) -> str:
    youngest = study.factors.ages[0]
    key = "none" if study.is_of_age else "too_young" if study.natal.age(study.today) < youngest else "past_the_age"
    return study.say(f"window.{key}")


def timing(study: Study) -> str:
    windows = study.judgement.windows
    if not windows:
        return paragraphs(*_now(study), [no_windows(study)])
    now, opening = _now(study), [study.say("window.opening"), study.say("window.transits")]
    ranked = enumerate(windows[:_MOST_EXPLAINED], 1)
    return paragraphs(*now, opening, *(each for rank, window in ranked for each in _window(study, window, rank)))


def theme_of_the_year(study: Study) -> str:
    now = _now(study)
    coming = [_change(study, each) for each in _sub_periods(study, study.today, study.end) if each.start > study.today]
    return paragraphs(*now, *coming, *([] if coming else [[study.say("now.all_year")]]))


def extremes(study: Study) -> str:
    """The easiest and the hardest of the years or quarters, if their tones differ."""
    ranked = sorted(study.parts, key=lambda part: (TONE_POINTS[part.tone], part.score))
    if not (ranked and study.is_of_age) or ranked[0].tone == ranked[-1].tone:
        return ""
    return study.say("brief.extremes", best=dates_of(ranked[-1]), hardest=dates_of(ranked[0]))


def outlook(study: Study, period: PeriodJudgement) -> str:
    key = f"{study.matter}.outlook.{period.tone}"
    return word(
        key if has(key) else f"{key}.{'lively' if period.activity >= LIVELY else 'quiet'}", span=dates_of(period)
    )


def _part(study: Study, part: PeriodJudgement) -> str:
    youngest, oldest = study.factors.ages
    applies = youngest <= study.natal.age(part.end) and study.natal.age(part.start) < oldest
    windows = [each for each in study.judgement.windows if each.start <= part.end and part.start <= each.end]
    heading = study.say(f"part.{part.tone}.{'lively' if windows else 'quiet'}", span=dates_of(part))
    climate = (
        [bold(heading), *grounds.ease(study, part)] if applies else [bold(study.say("part.aside", span=dates_of(part)))]
    )
    changes = [each for each in _sub_periods(study, part.start, part.end) if part.start <= each.start]
    events = []
    stretches: list[Dasha | Window] = [*changes, *windows]
    for each in sorted(stretches, key=lambda each: each.start):
        if isinstance(each, Dasha):
            events += _change(study, each)
        elif each.start < part.start and part != study.parts[0]:
            events.append(study.say("part.goes_on", span=dates_of(each)))
        else:
            tone = study.say(f"tone.{each.tone}")
            events += [study.say("part.window", span=dates_of(each), tone=tone), study.counsel(each)]
    if applies and not windows:
        events.append(study.voice.say_once(f"report_matters.{study.matter}.quiet") or study.say("part.no_window"))
    return paragraphs(climate, events)


def _change(study: Study, period: Dasha) -> list[str]:
    major, minor = period.lords
    key = "now.next_major" if major == minor else "now.next"
    return [study.say(key, minor=wording.body(minor), month=names.month(period.start)), _theme(study, minor)]


def part_by_part(study: Study) -> str:
    return "\n\n".join(_part(study, part) for part in study.parts)


def areas(study: Study) -> str:
    """The year, for each matter that the person is of an age for."""
    lines = []
    for each in filter(lambda other: other.is_of_age, map(study.about, AREAS)):
        period = each.period(each.today, each.end)
        said = [bold(outlook(each, period)), *grounds.activity(each, period, most=period.activity >= LIVELY)]
        for window in each.judgement.windows[:1]:
            said += [each.say("brief.best", span=dates_of(window)), each.counsel(window)]
        lines.append([*said, "" if each.judgement.windows else each.todo()])
    return paragraphs(*lines)


def jupiter(study: Study) -> str:
    return _slow_planet(study, JUPITER)


def saturn(study: Study) -> str:
    return _slow_planet(study, SATURN)


def _slow_planet(study: Study, planet: int) -> str:
    stays = [
        Transit(planet, stay.sign, max(stay.start, study.today), min(stay.end, study.end))
        for stay in study.natal.transits(planet, study.today, study.end)
    ]
    long_enough = [stay for stay in stays if stay.end - stay.start >= _SHORTEST_STAY]
    return paragraphs([study.say(f"slow.{BODIES[planet]}.opening")], *(_stay(study, stay) for stay in long_enough))


def _stay(study: Study, stay: Transit) -> list[str]:
    chart, name = study.chart, BODIES[stay.planet]
    house, count = chart.house_of_sign(stay.sign), chart.count(MOON, stay.sign)
    said = [
        bold(
            study.say(
                "slow.stay",
                span=names.span(stay.start, stay.end),
                name=wording.body(stay.planet),
                sign=names.sign(stay.sign),
            )
        )
    ]
    if chart.is_timed:
        values = {"place": names.bare_house(house), "to": word(f"report.house.{house}")}
        said.append(study.voice.say_once(f"report.slow.{name}.house", **values))
    if chart.origin != SUN and (meaning := study.voice.say_once(f"transits.{name}.{count}")):
        said += [study.say("slow.from_moon", name=wording.body(stay.planet), count=names.ordinal(count)), meaning]
        if stay.planet == SATURN and count in SADE_SATI_PHASES:
            said.append(study.voice.say_once("report.slow.sade_sati"))
    return said if any(said[1:]) else [*said, study.say("slow.again")]


def past(study: Study) -> str:
    if study.is_of_a_year:
        last_year = study.period(add_months(study.today, -12), study.today.replace(day=1) - timedelta(1))
        said = [study.say(f"past.year.{last_year.tone}", span=dates_of(last_year))]
        said += grounds.ease(study, last_year)
        return paragraphs(said, [study.say("past.closing")])
    windows = sorted(study.past_windows[:_MOST_RECALLED], key=lambda window: window.start)
    if not windows:
        return paragraphs([study.say("past.none")])
    lines = "\n".join(f"- {_recalled(study, window)}" for window in windows)
    return "\n\n".join(
        [paragraphs([study.say("past.opening"), study.say("past.ask")]), lines, paragraphs([study.say("past.closing")])]
    )


def _recalled(study: Study, window: Window) -> str:
    tone = study.say(f"tone.{window.tone}")
    return paragraph(
        [bold(study.say("past.window", span=dates_of(window), tone=tone)), *grounds.activity(study, window, most=1)]
    )
