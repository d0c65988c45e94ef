"""Lookups of a chart's yogas and of Mangal dosha, each with how common it is."""

from collections.abc import Iterable

from consult.answers.chart_lookup import Lookup, change, minutes_of, needs_a_time
from consult.answers.voice import word
from consult.facts import wording
from jyotisha.accounts.charts.vocabulary import YOGA_NAMES
from jyotisha.astro.zodiac import LAGNA, MARS, house_of
from jyotisha.judgement import mangal
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.yogas import FROM_THE_ASCENDANT, SHARES
from jyotisha.language.guard import Facts


def _percentages(shares: Iterable[float]) -> Facts:
    return Facts(percentages=frozenset(round(100 * share) for share in shares))


def yogas(natal: Natal) -> Lookup:
    """The rarest first."""
    holding = {name for name, formed in natal.window.chart.yogas.items() if formed.any(axis=0).all()}
    present = [name for name in sorted(SHARES, key=SHARES.__getitem__) if natal.chart.yogas[name].any()]
    if natal.time_unknown:
        present = [name for name in present if name in holding and name not in FROM_THE_ASCENDANT]
    note = word("facts.yogas.unknown") if natal.time_unknown else ""
    if not present:
        return Lookup(word("facts.yogas.none"), note=note)
    lines = []
    for name in present:
        means, percent = word(f"facts.yogas.{name}"), round(100 * SHARES[name])
        line = word("facts.yogas.line", name=YOGA_NAMES[name], means=means, percent=percent)
        lines.append(f"- {line if name in holding else word('facts.yogas.unsteady', line=line)}")
    return Lookup(
        word("facts.yogas.some", names=wording.listed(str(YOGA_NAMES[name]) for name in present)),
        listing="\n".join(lines),
        closing=[word("facts.yogas.closing")] if len(present) > 1 else [],
        note=note,
        facts=_percentages(SHARES[name] for name in present),
    )


def mangal_dosha(natal: Natal) -> Lookup:
    first, found = mangal.reference(natal), mangal.mangal_dosha(natal)
    spans = natal.window.spans(mangal.states(natal.window.chart, first).clip(max=mangal.CANCELLED))
    if natal.time_unknown and (len(spans) > 1 or not natal.sign_holds(first)):
        return needs_a_time("facts.mangal.unknown")
    house = wording.house(int(house_of(natal.signs[MARS], natal.signs[first])))
    place = word("facts.mangal.place" if first == LAGNA else "facts.mangal.from_moon", house=house)
    share = mangal.SHARES[found.rule] if found else 1 - sum(mangal.SHARES.values())
    if not found:
        fact, details = word("facts.mangal.absent", place=place), []
    elif found.detail:
        cause = word(f"facts.mangal.cause.{found.detail}")
        fact, details = word("facts.mangal.cancelled"), [word("facts.mangal.because", place=place, cause=cause)]
    else:
        fact, details = word("facts.mangal.standing", place=place), [word("facts.mangal.means")]
    note = change(natal, word("facts.change.mangal"), spans) or ("" if first == LAGNA else word("facts.mangal.by_moon"))
    details.append(word("facts.mangal.share", percent=round(100 * share)))
    return Lookup(fact, details, note=note, facts=_percentages([share]) | minutes_of(natal, spans))
