"""One minute's chart in plain numbers. Rules read nothing else, so minutes with equal horoscopes are judged alike."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jyotisha.astro.boundaries import change_points
from jyotisha.astro.conditions import ASPECTED_HOUSES
from jyotisha.astro.zodiac import JUPITER, KETU, LAGNA, MARS, MERCURY, MOON, OWNER, PLANETS, RAHU, SATURN, SUN, VENUS
from jyotisha.judgement.findings import Finding, Placement
from jyotisha.judgement.natal import CACHE_SIZE, Natal

MALEFICS = (SATURN, MARS, RAHU, KETU)
NAVAMSHA = 9
# Within this many degrees of the Sun the Moon is dark, and beyond the second it is bright.
_DARK_MOON, _BRIGHT_MOON = 72, 120
_AS_CAST = ("retrograde", "combust", "natures", "bindus", "arudhas", "karakas")
_OWNER = OWNER.tolist()
_placement = cache(Placement)


@dataclass(frozen=True, eq=False)
class Horoscope:
    origin: int
    """The body whose sign is the first house: the Lagna, unless the birth time is too loose for it."""
    signs: dict[int, list[int]]
    dignities: dict[int, list[str]]
    """Like `signs`, by division and then by body."""
    retrograde: list[bool]
    combust: list[bool]
    moon_light: int
    """-1 when dark, 1 when bright, else 0."""
    shadbala: list[int]
    """By planet from the Sun: -1 when short, 1 when ample, else 0. All 0 without an ascendant."""
    natures: list[str]
    bindus: list[list[int]]
    """By planet from the Sun, then by sign."""
    arudhas: list[int]
    karakas: list[int]
    yogas: dict[str, list[int]]
    """The bodies that form each yoga which is present."""

    @property
    def is_timed(self) -> bool:
        """Whether whatever needs the ascendant can be read: divisional houses, bindus, arudhas."""
        return self.origin == LAGNA

    def sign_of_house(self, house: int, division: int = 1) -> int:
        return (self.signs[division][self.origin] + house - 1) % 12

    def house_of_sign(self, sign: int, division: int = 1) -> int:
        return (sign - self.signs[division][self.origin]) % 12 + 1

    def house(self, body: int, division: int = 1) -> int:
        signs = self.signs[division]
        return (signs[body] - signs[self.origin]) % 12 + 1

    def lord(self, house: int, division: int = 1) -> int:
        return _OWNER[self.sign_of_house(house, division)]

    def place(self, body: int, division: int = 1) -> Placement:
        return _placement(body, self.signs[division][body], self.house(body, division), division)

    def occupants(self, house: int, division: int = 1) -> list[int]:
        sign, signs = self.sign_of_house(house, division), self.signs[division]
        return [body for body in PLANETS if signs[body] == sign]

    def aspecting(self, house: int) -> list[int]:
        return [body for body, reach in ASPECTED_HOUSES.items() if (house - self.house(body)) % 12 + 1 in reach]

    def companions(self, body: int) -> list[int]:
        return [other for other in self.occupants(self.house(body)) if other != body]

    def count(self, body: int, sign: int) -> int:
        """Which house `sign` is from `body`."""
        return (sign - self.signs[1][body]) % 12 + 1

    def own_bindus(self, planet: int, sign: int) -> int:
        return self.bindus[planet - SUN][sign]

    def house_bindus(self, house: int) -> int:
        sign = self.sign_of_house(house)
        return sum(row[sign] for row in self.bindus)

    @cached_property
    def benefics(self) -> tuple[int, ...]:
        """Mercury takes the colour of its company, and the Moon helps while it has light."""
        mercury = () if set(self.companions(MERCURY)) & set(MALEFICS) else (MERCURY,)
        return (JUPITER, VENUS, *mercury, *((MOON,) if self.moon_light >= 0 else ()))


@dataclass(frozen=True)
class Horoscopes:
    """That of the profile's own minute, and every different one in its window."""

    own: Horoscope
    others: list[Horoscope]

    def find(self, rules: Callable[[Horoscope], Iterable[Finding]]) -> list[Finding]:
        return marked(rules(self.own), map(rules, self.others))

    def find_in_birth_chart(self, rules: Callable[[Horoscope], Iterable[Finding]]) -> list[Finding]:
        """For rules that read no divisional sign, and so are spared the minutes that differ in nothing else."""
        return marked(rules(self.own), map(rules, self._other_birth_charts))

    @cached_property
    def _other_birth_charts(self) -> list[Horoscope]:
        def essence(chart: Horoscope) -> tuple[object, ...]:
            dignities = (chart.dignities[1], chart.dignities[NAVAMSHA])
            states = (chart.retrograde, chart.combust, chart.moon_light, chart.shadbala)
            return chart.signs[1], dignities, states, chart.arudhas

        essences = [essence(chart) for chart in (self.own, *self.others)]
        return [chart for index, chart in enumerate(self.others, 1) if essences.index(essences[index]) == index]


def marked(own: Iterable[Finding], others: Iterable[Iterable[Finding]]) -> list[Finding]:
    """`own`, each saying whether it is among all of the `others` too."""
    found = list(own)
    steady = {each for each in found if each.holds}
    for other in others:
        steady.intersection_update(other)
    return [each if each in steady or not each.holds else each.when(False, each.during) for each in found]


@lru_cache(maxsize=CACHE_SIZE)
def horoscopes(natal: Natal, divisions: tuple[int, ...]) -> Horoscopes:
    chart = natal.window.chart
    signs = {division: chart.varga(division) for division in (1, NAVAMSHA, *divisions)}
    dignities = {division: chart.dignities(division) for division in signs}
    from_sun = abs((chart.longitudes[MOON] - chart.longitudes[SUN] + 180) % 360 - 180)
    light = np.digitize(from_sun, (_DARK_MOON, _BRIGHT_MOON)) - 1
    shadbala = chart.shadbala.grades if natal.origin == LAGNA else np.zeros((7, len(light)), dtype=np.int64)
    yogas = np.array(list(chart.yogas.values()))

    # The rest follows from these.
    deciding = [*signs.values(), dignities[1] == "moolatrikona", chart.retrograde, chart.combust, light]
    deciding += [shadbala, chart.arudhas, chart.karakas, yogas.reshape(-1, len(light))]
    runs = [0, *change_points(np.vstack(deciding)).tolist()]

    def by_run(fact: NDArray) -> list[Any]:
        """A run shares the list of the one before where they are equal, as most are."""
        changes = set(change_points(fact[..., runs]).tolist())
        values = [fact[..., 0].tolist()]
        for index, minute in enumerate(runs[1:], 1):
            values.append(fact[..., minute].tolist() if index in changes else values[-1])
        return values

    def by_run_and_division(facts: dict[int, NDArray]) -> list[dict[int, Any]]:
        return [dict(zip(facts, run, strict=True)) for run in zip(*map(by_run, facts.values()), strict=True)]

    formed: list[dict[str, list[int]]] = [{} for _ in runs]
    names = list(chart.yogas)
    for yoga, body, run in np.argwhere(yogas[..., runs]).tolist():
        formed[run].setdefault(names[yoga], []).append(body)
    columns = {
        "signs": by_run_and_division(signs),
        "dignities": by_run_and_division(dignities),
        "moon_light": by_run(light),
        "shadbala": by_run(shadbala),
        "yogas": formed,
        **{name: by_run(getattr(chart, name)) for name in _AS_CAST},
    }
    found = [
        Horoscope(natal.origin, **dict(zip(columns, run, strict=True))) for run in zip(*columns.values(), strict=True)
    ]
    return Horoscopes(found.pop(bisect_right(runs, natal.minute) - 1), found)
