"""The sections that read the birth chart: a portrait, every finding, and the divisional chart."""

from collections.abc import Iterable

from consult.answers import names
from consult.answers.portraits import by_strength, leading_planet
from consult.answers.reasons import fact, meaning_key, values_of
from consult.answers.verdicts import dates_of
from consult.answers.voice import paragraph, paragraphs, word
from consult.facts import wording
from consult.reports.astrology.study import Study
from jyotisha.accounts.charts.vocabulary import DIVISION_NAMES
from jyotisha.astro.zodiac import BODIES, LAGNA, MOON, VENUS
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.life import Status
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.strength import strength

# Findings that weigh this much are the ones to remember.
_WEIGHTY = 0.8
_CLEAR_LEAD = 0.4


def bold(sentence: str) -> str:
    return f"**{paragraph([sentence])}**"


def is_divisional(finding: Finding) -> bool:
    return finding.rule.startswith("division_")


def on_side(study: Study, *, helping: bool) -> list[Finding]:
    """Those of the birth chart itself. One that leans neither way counts with the help."""
    return [each for each in study.findings if (each.effect >= 0) == helping and not is_divisional(each)]


def stated(study: Study, finding: Finding) -> str:
    return fact(finding, study.matter, study.chart.origin)


def explained(study: Study, finding: Finding) -> str:
    """The fact, what it means in this matter, and why the tradition counts it."""
    values, voice = values_of(finding, study.matter, study.chart.origin), study.voice
    key = meaning_key(finding, study.matter)
    is_yoga = finding.rule.endswith("_yoga")
    rule = f"report_rules.{'yoga' if is_yoga else finding.rule}"
    # A rule's short meaning is already part of its long explanation, and the matter's stock phrases add little.
    is_particular = is_yoga or not key.startswith(("rules.", f"{study.matter}.helps", f"{study.matter}.hinders"))
    said = [voice.say_once(key, **values) if is_particular else "", voice.say_once(rule)]
    if not any(said):
        said = [voice.say_once(f"{study.matter}.{'helps' if finding.effect >= 0 else 'hinders'}") or word(rule)]
    voice.hear(stated(study, finding))
    caveat = "" if finding.holds else word("report.unsettled")
    return paragraph([bold(stated(study, finding) + word("names.stop")), *said, caveat])


def listed(study: Study, findings: Iterable[Finding]) -> str:
    return "\n".join(f"- {explained(study, each)}" for each in findings)


def nature(study: Study) -> str:
    chart, house, matter, voice = study.chart, study.factors.house, study.matter, study.voice
    sign, lord = chart.sign_of_house(house), chart.lord(house)
    roles = [
        word("report.nature.role", planet=names.planet(planet), role=word(f"{matter}.signifies.{BODIES[planet]}"))
        for planet in study.factors.significators
    ]
    houses = wording.listed(map(study.house, study.factors.judged))
    framing = [
        study.say("nature.turned", planet=names.planet(chart.origin)) if study.counted_from else "",
        voice.say_once("report.nature.houses"),
        study.say("nature.read_from", houses=houses, roles=word("report.nature.as_well_as").join(roles)),
    ]
    setting = [
        study.say("nature.sign", house=study.house(house), sign=names.sign(sign)),
        _manner(study),
    ]
    place = chart.house(lord)
    ruler = [
        study.say("nature.lord", house=study.house(house), planet=names.planet(lord), place=_place(study, lord)),
        voice.say_once(f"{matter}.lord_in.{place}") or study.say("nature.tied", to=word(f"report.house.{place}")),
    ]
    return paragraphs(framing, setting, ruler, *_particulars(study))


def aside(study: Study) -> str:
    """A matter other than the report's own, in a few paragraphs."""
    sides = [side[0] for helping in (True, False) if (side := on_side(study, helping=helping))]
    best = study.judgement.windows[:1]
    timing = [
        each for window in best for each in (study.say("brief.best", span=dates_of(window)), study.counsel(window))
    ]
    sign = study.chart.sign_of_house(study.factors.house)
    portrait = [
        study.say("nature.sign", house=study.house(study.factors.house), sign=names.sign(sign)),
        _manner(study),
    ]
    opening = paragraphs([word(f"report_matters.{study.matter}.verdict.{study.promise}")], portrait)
    parts = (opening, paragraphs(*_particulars(study)[:1]), listed(study, sides), paragraphs(timing))
    return "\n\n".join(filter(None, parts))


def _place(study: Study, planet: int) -> str:
    return names.bare_house(study.chart.house(planet), study.chart.origin)


def _manner(study: Study) -> str:
    """What the sign of the matter's house says."""
    matter, sign = study.matter, study.chart.sign_of_house(study.factors.house)
    keys = {
        Matter.PROPERTY: f"nature.property.{sign % 4}",
        Matter.PARENTS: f"report_matters.parents.element.{sign % 4}",
    }
    if matter == Matter.RELOCATION:
        return study.say("nature.abroad", style=word(f"report.style.{sign}"))
    return word(keys.get(matter, f"{matter}.sign.{sign}"))


def _particulars(study: Study) -> list[list[str]]:
    """What suits the person, each with its ground."""
    chart, matter, house = study.chart, study.matter, study.factors.house
    if matter in (Matter.CAREER, Matter.STUDY):
        leader = leading_planet(chart, house)
        key = "occupant" if chart.house(leader) == house else "ruler"
        ground = word(f"nature.ground.{key}", planet=names.planet(leader), house=study.house(house))
        return [[word(f"nature.{matter}.{BODIES[leader]}"), ground]]
    if matter == Matter.WEALTH:
        lord = chart.lord(11)
        ground = word("nature.ground.lord", house=study.house(11), planet=names.planet(lord), place=_place(study, lord))
        return [[word(f"nature.wealth.{chart.house(lord)}"), ground]]
    if matter == Matter.RELOCATION:
        home = chart.sign_of_house(4)
        ground = word("nature.ground.sign", house=study.house(4), sign=names.sign(home))
        return [[word(f"nature.relocation.{home % 4}"), ground]]
    if matter == Matter.RELATIONSHIP:
        sign = chart.signs[1][VENUS]
        style = [word("nature.ground.venus", sign=names.sign(sign)), word(f"nature.love_style.{sign}")]
        has_met = study.life.status in (Status.MARRIED, Status.PARTNERED)
        partner = [word(f"nature.partner.{chart.sign_of_house(house)}"), study.say(f"partner.{has_met}".lower())]
        return [style, partner] if study.natal.sign_holds(VENUS) else [partner]
    if matter == Matter.GENERAL:
        weakest, *_, strongest = by_strength(chart)
        return [_extreme(study, "talent", strongest), _extreme(study, "weakness", weakest)]
    return []


def _extreme(study: Study, name: str, planet: int) -> list[str]:
    state = word(f"rules.state.{strength(study.chart, planet).cause}", place=_place(study, planet))
    ground = word(f"nature.ground.{name}", planet=names.planet(planet), state=state)
    return [word(f"nature.{name}.{BODIES[planet]}"), ground]


def strengths(study: Study) -> str:
    return _side(study, "strengths", on_side(study, helping=True))


def strains(study: Study) -> str:
    return _side(study, "strains", on_side(study, helping=False))


def _side(study: Study, name: str, findings: list[Finding]) -> str:
    if not findings:
        return paragraphs([study.say(f"{name}.none")])
    weighty = [each for each in findings if abs(each.effect) >= _WEIGHTY] or findings[:1]
    lesser = [each for each in findings if each not in weighty]
    parts = [paragraphs([study.say(f"{name}.opening")]), listed(study, weighty)]
    if lesser:
        parts += [paragraphs([study.say(f"{name}.lesser")]), listed(study, lesser)]
    return "\n\n".join(parts)


def deeper(study: Study) -> str:
    inner = _inner_life(study) if study.matter == Matter.GENERAL else ""
    return "\n\n".join(filter(None, (inner, _division(study) if study.chart.is_timed else "")))


def _inner_life(study: Study) -> str:
    natal, sign = study.natal, study.chart.signs[1][MOON]
    if natal.time_unknown and not natal.sign_holds(MOON):
        return paragraphs([study.say("moon.unknown")])
    meaning = word(f"general.moon.{sign}")
    found = strength(study.chart, MOON)
    state = "strong" if found.is_strong else "weak" if found.is_weak else "even"
    return paragraphs([study.say("moon.sign", sign=names.sign(sign)), meaning, study.say(f"moon.{state}")])


def _division(study: Study) -> str:
    chart, division, house = study.chart, study.factors.division, study.factors.house
    name = word("names.division", name=DIVISION_NAMES[division], number=division)
    rising, lord = chart.signs[division][LAGNA], chart.lord(house)
    place = chart.house(lord, division)
    opening = [
        study.say("division.opening", division=name, parts=division),
        study.say("division.rising", division=name, sign=names.sign(rising), style=word(f"report.style.{rising}")),
    ]
    values = {"planet": names.planet(lord), "place": names.bare_house(place), "to": word(f"report.house.{place}")}
    findings = [each for each in study.findings if is_divisional(each)]
    lead = sum(each.effect for each in findings)
    lean = "better" if lead >= _CLEAR_LEAD else "harder" if lead <= -_CLEAR_LEAD else "same"
    parts = (
        paragraphs(opening, [study.say("division.lord", division=name, **values)]),
        listed(study, findings),
        paragraphs([study.say(f"division.{lean}")]),
    )
    return "\n\n".join(filter(None, parts))
