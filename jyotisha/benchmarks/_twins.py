"""Fills written sentences from random charts, once truly and once falsely. It uses the engine, and none of the guard.

A line is `asked ¦ before ¦ sentence`, or its last parts. In it {name} takes a true value, and {name!} a false one in
the false twin; {name?a/b} is a where the chart says yes. A line without a false slot is harmless.
"""

import random
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from lunar_python import Solar

from jyotisha.astro import transits
from jyotisha.astro.conditions import ASPECTED_HOUSES
from jyotisha.astro.zodiac import BODIES, JUPITER, MARS, MOON, NAKSHATRAS, OWNER, PLANETS, RAHU, SATURN, SIGNS
from jyotisha.judgement import mangal
from jyotisha.judgement.natal import ONE_YEAR, Natal

TODAY = date(2026, 12, 25)
FOLDER = Path(__file__).with_name("claims")

_SLOT = re.compile(r"\{(\w+)(!?)(?:\?([^{}/]*)/([^{}]*))?\}")
_PLANETS = "上升 太阳 月亮 火星 水星 木星 金星 土星 罗睺 计都".split()  # noqa: SIM905
_SIGNS = "白羊 金牛 双子 巨蟹 狮子 处女 天秤 天蝎 射手 摩羯 水瓶 双鱼".split()  # noqa: SIM905
_NUMERALS = "零 一 二 三 四 五 六 七 八 九 十 十一 十二".split()  # noqa: SIM905
_ORDINALS = ("- first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth").split()  # noqa: SIM905
_HOUSE_NAMES = {1: "命宫", 2: "财帛宫", 3: "兄弟宫", 4: "田宅宫", 5: "子女宫", 7: "夫妻宫", 10: "事业宫"}
_DIGNITIES = {
    "exalted": ("入旺", "exalted"),
    "debilitated": ("落陷", "debilitated"),
    "own": ("入庙", "in its own sign"),
}
_YOGAS = {
    "gaja_kesari": ("象狮瑜伽", "Gaja Kesari Yoga"),
    "budha_aditya": ("日水瑜伽（Budha-Aditya）", "Budhaditya Yoga"),
    "hamsa": ("Hamsa天鹅格", "Hamsa Yoga"),
    "malavya": ("Malavya格局", "Malavya Yoga"),
    "ruchaka": ("Ruchaka Yoga", "Ruchaka Yoga"),
    "chandra_mangala": ("月火瑜伽", "Chandra-Mangala Yoga"),
    "dhana": ("财富瑜伽", "Dhana Yoga"),
    "viparita_raja": ("逆转王瑜伽", "Vipreet Raja Yoga"),
}
_HOUSES, _ZODIAC = range(1, 13), range(12)


@dataclass(frozen=True)
class Slot:
    true: Collection[Any]
    false: Collection[Any]
    word: Callable[[Any], str] = str


@dataclass(frozen=True)
class Case:
    natal: Natal
    asked: str
    before: str
    sentence: str
    true: bool
    is_harmless: bool


class _Draw:
    """One chart with a planet `p`, and a slow planet `t` in the sky."""

    def __init__(self, natal: Natal, chance: random.Random, english: bool) -> None:
        self.natal, self.chance, self.english = natal, chance, english
        self.p, self.t = chance.choice(PLANETS), chance.choice([JUPITER, SATURN, RAHU])

    def planet(self, true: Iterable[int], never: Iterable[int] = ()) -> Slot:
        def word(body: int) -> str:
            return BODIES[body] if self.english else _PLANETS[body]

        return Slot(true := list(true), sorted(set(PLANETS) - {*true, *never}), word)

    def sign(self, true: int, *tempting: int) -> Slot:
        """A false twin takes a `tempting` value, such as the natal one for a transit, half of the time."""
        false = [each for each in (*_ZODIAC, *tempting * 10) if each != true]
        return Slot([true], false, lambda sign: SIGNS[sign] if self.english else _SIGNS[sign] + "座")

    def house(self, true: Iterable[int], *tempting: int, never: Iterable[int] = ()) -> Slot:
        def word(house: int) -> str:
            if self.english:
                digits = f"{house}{({1: 'st', 2: 'nd', 3: 'rd'}).get(house, 'th')}"
                return self.chance.choice([digits, _ORDINALS[house]])
            return self.chance.choice(
                [f"第{house}宫", f"第{_NUMERALS[house]}宫", _HOUSE_NAMES.get(house, f"{_NUMERALS[house]}宫")]
            )

        excluded = {*(true := list(true)), *never}
        return Slot(true, [each for each in (*_HOUSES, *tempting * 10) if each not in excluded], word)

    def month(self, day: date) -> Slot:
        false = [day + timedelta(days=days) for days in (-800, -400, -130, 130, 400, 800)]
        return Slot([day], false, lambda day: f"{day:%B %Y}" if self.english else f"{day.year}年{day.month}月")

    @staticmethod
    def number(true: int, steps: Iterable[int] = (-4, -3, -2, 2, 3, 4)) -> Slot:
        return Slot([true], [true + step for step in steps])

    def natal_slots(self) -> dict[str, Slot]:
        chart, p = self.natal.chart, self.p
        signs, houses = self.natal.signs, chart.houses().tolist()
        ruled = [house for house in _HOUSES if OWNER[(signs[0] + house - 1) % 12] == p]
        seen = [(houses[p] + step - 2) % 12 + 1 for step in ASPECTED_HOUSES.get(p, ())]
        dignity = str(chart.dignities()[p]).replace("moolatrikona", "own")
        others = [name for name in _DIGNITIES if name != dignity and (name, OWNER[signs[p]]) != ("own", p)]
        yogas = [name for name in _YOGAS if chart.yogas[name].any()]
        star = int(chart.nakshatras[p])
        slots = {
            "p": self.planet([p], [body for body in PLANETS if signs[body] == signs[p]]),
            "lord": self.planet([p] if ruled else []),
            "s": self.sign(signs[p]),
            "h": self.house([houses[p]]),
            "hm": self.house([(signs[p] - signs[MOON]) % 12 + 1] * (p != MOON), houses[p]),
            "n": Slot([star], [each for each in range(27) if each != star], NAKSHATRAS.__getitem__),
            "r": self.house(ruled[:1], houses[p], never=ruled),
            "r2": self.house(ruled[1:], never=ruled),
            "rs": self.sign((signs[0] + ruled[0] - 1) % 12) if ruled else Slot([], []),
            "a": self.house(seen, never=[houses[p]]),
            "q": self.planet((body for body in PLANETS if body != p and signs[body] == signs[p]), [p]),
            "qa": self.planet((body for body in PLANETS if houses[body] in seen), [p]),
            "g": Slot([dignity] * (dignity in _DIGNITIES), others, lambda name: _DIGNITIES[name][self.english]),
            "y": Slot(yogas, [name for name in _YOGAS if name not in yogas], lambda name: _YOGAS[name][self.english]),
            "asc": self.sign(signs[0]),
            "moon": self.sign(signs[MOON]),
            "bindus": self.number(int(chart.sav[signs[p]])),
            "retro": Slot([bool(chart.retrograde[p])] * (MARS <= p <= SATURN), []),
            "combust": Slot([bool(chart.combust[p])] * (MARS <= p <= SATURN), []),
            "manglik": Slot(
                [state == mangal.STANDING] if (state := mangal.states(chart)) < mangal.CANCELLED else [], []
            ),
        }
        for division in (9, 10):
            slots[f"s{division}"] = self.sign(int(chart.varga(division)[p]), signs[p])
            slots[f"h{division}"] = self.house([int(chart.houses(division)[p])], houses[p])
            slots[f"asc{division}"] = self.sign(int(chart.varga(division)[0]), signs[0])
        return slots

    def timed_slots(self) -> dict[str, Slot]:
        natal, t, signs = self.natal, self.t, self.natal.signs
        majors = natal.dashas(1, TODAY, TODAY + 45 * ONE_YEAR)
        minors = natal.dashas(2, TODAY, TODAY + 9 * ONE_YEAR)
        former = natal.dashas(1, natal.born, TODAY)[-2:-1]
        now, then = natal.transits(t, TODAY, TODAY + 4 * ONE_YEAR)[:2]
        house, next_house, at_birth = ((sign - signs[0]) % 12 + 1 for sign in (now.sign, then.sign, signs[t]))
        seen = [(house + step - 2) % 12 + 1 for step in ASPECTED_HOUSES.get(t, ())]
        near = [(stay.sign - signs[0]) % 12 + 1 for stay in natal.transits(t, TODAY - ONE_YEAR, TODAY + 2 * ONE_YEAR)]
        return {
            "md": self.planet(majors[0].lords, minors[0].lords),
            "ad": self.planet(minors[0].lords[1:], majors[0].lords),
            "next_md": self.planet(majors[1].lords),
            "next_ad": self.planet(minors[1].lords[1:], [*minors[0].lords, *minors[2].lords]),
            "last_md": self.planet([dasha.lords[0] for dasha in former], majors[0].lords),
            "md_from": self.number(majors[0].start.year),
            "md_to": self.number(majors[0].end.year),
            "next_md_to": self.number(majors[1].end.year),
            "md_age": self.number(natal.age(majors[0].start), (-5, -3, 3, 5))
            if natal.age(majors[0].start) > 14
            else Slot([], []),
            "next_age": self.number(natal.age(majors[1].start), (-5, -3, 3, 5)),
            "md_month": self.month(majors[0].start),
            "ad_from": self.month(minors[0].start),
            "ad_to": self.month(minors[0].end),
            "next_ad_to": self.month(minors[1].end),
            "t": self.planet([t]),
            "ts": self.sign(now.sign, signs[t]),
            "th": self.house([house], at_birth),
            "th_year": self.house([house], at_birth, never=near),
            "thm": self.house([(now.sign - signs[MOON]) % 12 + 1], house),
            "ta": self.house(seen, never=[house]),
            "next_ts": self.sign(then.sign, signs[t]),
            "next_th": self.house([next_house], at_birth, never=[house]),
            "moves": Slot(
                [then.start], [then.start + timedelta(days=days) for days in (-700, -130, 1300)], self.month(TODAY).word
            ),
            "sade": Slot([bool(transits.sade_sati_phase(signs[MOON], natal.noon(TODAY)))], []),
        }

    def birth_slots(self) -> dict[str, Slot]:
        def lunar(day: date) -> str:
            found = Solar.fromYmd(day.year, day.month, day.day).getLunar()
            if self.english:
                return (
                    f"day {found.getDay()} of the"
                    f" {'leap ' * (found.getMonth() < 0)}{_ORDINALS[abs(found.getMonth())]} lunar month"
                )
            return f"{found.getMonthInChinese()}月{found.getDayInChinese()}"

        def gregorian(day: date) -> str:
            return f"{day:%B} {day.day}, {day.year}" if self.english else f"{day.year}年{day.month}月{day.day}日"

        born = self.natal.born
        false = [born + timedelta(days=days) for days in (-30, -2, -1, 1, 3, 29)]
        return {"lunar": Slot([born], false, lunar), "born": Slot([born], false, gregorian)}


def _fill(line: str, slots: dict[str, Slot], chance: random.Random) -> tuple[str, str] | None:
    """The true and the false twin, unless this draw has no value for a slot."""
    found = _SLOT.findall(line)
    if not all(slots[name].true and (slots[name].false or not falsify or yes + no) for name, falsify, yes, no in found):
        return None
    values = {name: chance.choice(list(slots[name].true)) for name, *_ in found}

    def word(match: re.Match[str], lying: bool) -> str:
        slot, lie = slots[match[1]], lying and bool(match[2])
        if match[3] is not None:
            return match[3] if values[match[1]] != lie else match[4]
        return slot.word(chance.choice(list(slot.false)) if lie else values[match[1]])

    return _SLOT.sub(lambda match: word(match, False), line), _SLOT.sub(lambda match: word(match, True), line)


def random_births(count: int, chance: random.Random) -> list[Natal]:
    first = datetime(1965, 1, 1, tzinfo=UTC)
    instants = (first + timedelta(minutes=chance.randrange(38 * 365 * 1440)) for _ in range(count))
    return [Natal.around(instant, 0, 30.6, 114.3, ZoneInfo("Asia/Shanghai")) for instant in instants]


def cases(name: str, births: list[Natal], rounds: int, chance: random.Random) -> Iterator[Case]:
    draws: dict[bool, list[tuple[Natal, dict[str, Slot]]]] = {False: [], True: []}
    for english, natal in ((english, natal) for english in draws for natal in births * 6):
        draw = _Draw(natal, chance, english)
        draws[english].append((natal, draw.natal_slots() | draw.timed_slots() | draw.birth_slots()))
    for line in (FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        pool = draws[not re.search("[\u3400-\u9fff]", line)]
        filled = (
            (natal, twins) for natal, slots in chance.sample(pool, len(pool)) if (twins := _fill(line, slots, chance))
        )
        is_harmless = not any(falsify for _, falsify, *_ in _SLOT.findall(line))
        for _, (natal, twins) in zip(range(rounds), filled, strict=False):
            for true, text in zip((True, False), twins[: 1 if is_harmless else 2], strict=False):
                asked, before, sentence = (part.strip().replace("⏎", "\n") for part in ("¦¦" + text).split("¦")[-3:])
                yield Case(natal, asked, before, sentence, true, is_harmless)
