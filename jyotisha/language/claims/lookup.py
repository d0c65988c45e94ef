"""Answers questions about one person's `ChartFacts` without searching all of them each time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain, groupby

from jyotisha.language.claims.context import USER, Actor
from jyotisha.language.claims.dates import Days
from jyotisha.language.claims.facts import LAGNA, NATAL, TRANSIT, ChartFacts, Period, Placement
from jyotisha.language.claims.terms import SIGN_RULERS

# Nobody dates a fast planet more loosely than this, and each day costs a look at the ephemeris.
_MOST_DAYS = timedelta(days=1500)
SLOW = ("Jupiter", "Saturn", "Rahu", "Ketu")


def joined(stretches: Iterable[Days], gap: timedelta = timedelta(days=1)) -> list[Days]:
    found: list[Days] = []
    for start, end in sorted(stretches):
        if found and start - found[-1][1] <= gap:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found


class Person:
    def __init__(self, facts: ChartFacts) -> None:
        self.facts = facts
        self._supplied: dict[str, list[Placement]] = defaultdict(list)
        for each in facts.placements:
            self._supplied[each.chart].append(each)
        self._signs: dict[str, dict[str, set[int]]] = {}
        self._periods: dict[int, dict[str, list[Period]]] = {}

    def signs(self, body: str, chart: str = NATAL) -> set[int]:
        if chart not in self._signs:
            self._signs[chart] = self._signs_in(chart)
        return self._signs[chart].get(body, set())

    def _signs_in(self, chart: str) -> dict[str, set[int]]:
        signs: dict[str, set[int]] = defaultdict(set)
        more = self.facts.details.placements(chart) if self.facts.details else ()
        for each in chain(self._supplied.get(chart, ()), more) if chart != TRANSIT else ():
            signs[each.body].add(each.sign)
            if each.house:
                signs[LAGNA].add((each.sign - each.house + 1) % 12)
        return signs

    def periods(self, level: int, lord: str) -> list[Period]:
        """Those whose last lord it is."""
        if level not in self._periods:
            by_lord: dict[str, list[Period]] = defaultdict(list)
            more = self.facts.details.periods(level) if self.facts.details else ()
            for period in {each for each in self.facts.periods if len(each.lords) == level}.union(more):
                by_lord[period.lords[-1]].append(period)
            self._periods[level] = by_lord
        return self._periods[level].get(lord, [])

    def house_signs(self, houses: Iterable[int], chart: str, origin: str = LAGNA) -> set[int]:
        return {(sign + house - 1) % 12 for house in houses for sign in self.signs(origin, chart)}

    def bodies(self, actor: Actor, chart: str = NATAL) -> set[str]:
        """A divisional chart is also read for where the natal lords fall in it."""
        signs = (
            sign
            for each in (chart, NATAL)
            for origin in actor.origins
            for sign in self.house_signs(actor.houses, each, origin)
        )
        return set(actor.bodies) or {SIGN_RULERS[sign] for sign in signs}

    def stays(self, body: str, signs: Collection[int], days: Days) -> list[Days]:
        """The unbroken stretches that a moving planet spends in these signs, of those that touch `days`."""
        stays = [each for each in self._supplied.get(TRANSIT, ()) if each.body == body]
        if self.facts.sky and body != LAGNA:
            stays = [*stays, *self.facts.sky.stays(body, *(days if body in SLOW else _limited(days)))]
        found = ((stay.start or date(1900, 1, 1), stay.end or date(2200, 1, 1)) for stay in stays if stay.sign in signs)
        return joined(found)

    def days_when(self, body: str, days: Days, test: Callable[[float, float], bool]) -> list[Days]:
        """The stretches of days whose opening and closing longitudes pass a test."""
        first, last = _limited(days)
        longitudes = self.facts.sky.longitudes(body, first, last) if self.facts.sky and body != LAGNA else []
        passed = map(test, longitudes, longitudes[1:])
        runs = ([day for day, _ in run] for good, run in groupby(enumerate(passed), lambda pair: pair[1]) if good)
        return [(first + timedelta(days=run[0]), first + timedelta(days=run[-1])) for run in runs]


_person = lru_cache(maxsize=32)(Person)


def _limited(days: Days) -> Days:
    return days[0], min(days[1], days[0] + _MOST_DAYS)


class People:
    """The user's chart, under the name `USER`, and the others that came with it."""

    def __init__(self, facts: ChartFacts) -> None:
        self.facts = facts
        self.user = _person(facts)
        self.by_name = {USER: self.user, **{name: _person(chart) for name, chart in facts.others}}
        self.others = tuple(name for name in self.by_name if name != USER)

    def of(self, owners: Iterable[str]) -> list[Person]:
        return [self.by_name[owner] for owner in owners]
