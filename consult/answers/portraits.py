"""What someone is like and what suits them: answers without dates."""

from consult.answers import names
from consult.answers.reasons import Reasons
from consult.answers.topic import Topic
from consult.answers.verdicts import Lean, Verdict
from consult.answers.voice import Voice, has, word
from consult.facts import wording
from consult.questions.question import Aim
from jyotisha.astro.instants import YEAR
from jyotisha.astro.zodiac import BODIES, LAGNA, MOON, SEVEN_PLANETS, VENUS
from jyotisha.judgement.horoscope import Horoscope, horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.periods import tone_of_lord
from jyotisha.judgement.results import MatterJudgement
from jyotisha.judgement.strength import strength
from jyotisha.judgement.suiting import best_directions

_LATER_LIFE = (60, 78)
# By the house of the seventh lord: those of journeys and foreign places, and those of family and neighbours.
_DISTANCES = {9: "far", 12: "far", 2: "near", 3: "near", 4: "near"}


def leading_planet(chart: Horoscope, house: int) -> int:
    """The strongest of those in the house, or else its lord."""
    present = [planet for planet in chart.occupants(house) if planet != chart.origin]
    return max(present or [chart.lord(house)], key=lambda planet: strength(chart, planet).value)


def by_strength(chart: Horoscope) -> list[int]:
    """The weakest first."""
    return sorted(SEVEN_PLANETS, key=lambda planet: strength(chart, planet).value)


class Portrait:
    def __init__(
        self, topic: Topic, found: MatterJudgement, natal: Natal, voice: Voice, options: tuple[str, ...] = ()
    ) -> None:
        self._options = options
        self._topic, self._found, self._natal, self._voice = topic, found, natal, voice
        self._matter, self._house = topic.matter, FACTORS[topic.matter].house
        self._chart = horoscopes(natal, FACTORS[topic.matter].divisions).own
        self._sign = self._chart.sign_of_house(self._house)
        self._leader = leading_planet(self._chart, self._house)
        if topic.aim in (Aim.TALENT, Aim.WEAKNESS):
            self._leader = by_strength(self._chart)[-1 if topic.aim == Aim.TALENT else 0]

    def verdict(self) -> Verdict:
        return Verdict(self._answer()[0], Lean.MIDDLING)

    def grounds(self) -> str:
        return self._answer()[1]

    def _answer(self) -> tuple[str, str]:
        """The sentence that answers, and the one that says where in the chart it comes from."""
        aim, matter, chart = self._topic.aim, self._matter, self._chart
        if aim == Aim.LATER_LIFE and self._natal.has_dashas:
            return self._later_life()
        if aim in (Aim.TALENT, Aim.WEAKNESS):
            state = word(f"rules.state.{strength(chart, self._leader).cause}", place=self._place(self._leader))
            ground = word(f"nature.ground.{aim}", planet=names.planet(self._leader), state=state)
            return word(f"nature.{aim}.{BODIES[self._leader]}"), ground
        if aim == Aim.DIRECTION and chart.is_timed:
            ranked = best_directions(chart)
            named = [each for each in ranked if each in self._options]
            best, second = (word(f"nature.compass.{each}") for each in (named if named[1:] else ranked)[:2])
            key = "between" if named[1:] else "best"
            return word(f"nature.compass.{key}", best=best, second=second), word("nature.ground.compass")
        if aim in (Aim.BUSINESS, Aim.OWN_BOSS):
            rule = next((each.rule for each in self._found.findings if each.rule.startswith("leans_to_")), "either")
            return word(f"nature.business.{rule}"), word(f"choices.ground.{rule}")
        if aim == Aim.PARTNER:
            return word(f"nature.partner.{self._sign}"), self._sign_ground(self._house)
        if aim == Aim.SAVING:
            return word(f"wealth.sign.{self._sign}"), self._sign_ground(self._house)
        if aim == Aim.CONSTITUTION and chart.is_timed:
            sign = chart.sign_of_house(6)
            values = {"house": names.bare_house(6, chart.origin), "sign": names.sign(sign)}
            return word("nature.body.verdict", part=word(f"nature.body.{sign}")), word("nature.body.ground", **values)
        if aim == Aim.PARTNER_AGE:
            return word(f"nature.partner_age.{BODIES[self._leader]}"), self._leader_ground()
        if aim == Aim.MEETING_PLACE:
            where = word(f"nature.met.{chart.house(chart.lord(self._house))}")
            return word("nature.met.verdict", where=where), self._lord_ground(self._house)
        if aim == Aim.DISTANT_PARTNER:
            distance = _DISTANCES.get(chart.house(chart.lord(self._house)), "either")
            return word(f"aims.distant_partner.{distance}"), self._lord_ground(self._house)
        if aim == Aim.LOVE_STYLE:
            sign = chart.signs[1][VENUS]
            return word(f"nature.love_style.{sign}"), word("nature.ground.venus", sign=names.sign(sign))
        if matter in (Matter.CAREER, Matter.STUDY):
            return word(f"nature.{matter}.{BODIES[self._leader]}"), self._leader_ground()
        if matter == Matter.WEALTH:
            return word(f"nature.wealth.{chart.house(chart.lord(11))}"), self._lord_ground(11)
        if matter in (Matter.RELOCATION, Matter.PROPERTY):
            return word(f"nature.{matter}.{chart.sign_of_house(4) % 4}"), self._sign_ground(4)
        if has(key := f"{matter}.sign.{self._sign}"):
            return word(key), self._sign_ground(self._house)
        return word("nature.by_promise", promise=word(f"{matter}.promise.{self._found.promise}")), ""

    def details(self, reasons: Reasons) -> list[list[str]]:
        aim, findings = self._topic.aim, self._found.findings
        if aim in (Aim.TALENT, Aim.WEAKNESS):
            reasons.pass_over(self._leader)
            more = [self._voice.say_once(f"general.planet.{BODIES[self._leader]}")] if aim == Aim.TALENT else []
        elif aim == Aim.PARTNER:
            reasons.pass_over(self._chart.lord(self._house))
            more = self._where_met()
        elif aim in (Aim.MEETING_PLACE, Aim.PARTNER_AGE, Aim.DISTANT_PARTNER):
            reasons.pass_over(self._leader if aim == Aim.PARTNER_AGE else self._chart.lord(self._house))
            more = [self._voice.say_once(f"nature.partner.{self._sign}")]
        elif self._matter == Matter.GENERAL:
            more = [] if aim else self._inner_life()
        else:
            more = [self._voice.say_once(f"{self._matter}.sign.{self._sign}")]
        is_fault = aim == Aim.WEAKNESS
        return [
            [self.grounds(), *more],
            [
                reasons.strongest(findings, helping=not is_fault),
                reasons.strongest(findings, helping=is_fault, lead="in_favour" if is_fault else "take_care"),
            ],
        ]

    def second_choice(self) -> str:
        """Another line of work or study, by the next planet with a say: the house's lord, or else the strongest."""
        if self._matter not in (Matter.CAREER, Matter.STUDY):
            return ""
        ranked = (self._chart.lord(self._house), *by_strength(self._chart)[::-1])
        planet = next(each for each in ranked if each != self._leader)
        suits = word(f"nature.{self._matter}.{BODIES[planet]}")
        if self._voice.has_said(suits):
            return ""
        return word("nature.second_choice", planet=names.planet(planet), suits=suits)

    def advice(self) -> str:
        own = self._voice.say_once(f"{self._matter}.advice.{BODIES[self._leader]}")
        return own or self._voice.say_once(self._topic.key("todo"))

    def _inner_life(self) -> list[str]:
        sign = self._chart.signs[1][MOON]
        is_known = self._natal.sign_holds(MOON) or not self._natal.time_unknown
        meaning = self._voice.say_once(f"general.moon.{sign}") if is_known else ""
        return [word("nature.moon", sign=names.sign(sign), means=meaning)] if meaning else []

    def _where_met(self) -> list[str]:
        lord = self._chart.lord(self._house)
        values = {"house": self._name(self._house), "planet": names.planet(lord), "place": self._place(lord)}
        return [word("nature.met.sentence", where=word(f"nature.met.{self._chart.house(lord)}"), **values)]

    def _later_life(self) -> tuple[str, str]:
        birth = float(self._natal.vimshottari.birth)
        first, last = (birth + age * YEAR for age in _LATER_LIFE)
        [lord] = self._natal.vimshottari.periods(1, (first + last) / 2, (first + last) / 2)[0].rulers
        tone = tone_of_lord(self._natal, lord)
        text = word(f"nature.later.{tone}", theme=word(f"nature.later.{BODIES[lord]}"))
        values = {"name": wording.body(lord), "planet": names.planet(lord), "age": sum(_LATER_LIFE) // 2}
        return text, word(f"nature.ground.later.{tone}", **values)

    def _name(self, house: int) -> str:
        return names.house(house, self._matter, self._chart.origin)

    def _place(self, planet: int) -> str:
        return names.bare_house(self._chart.house(planet), self._chart.origin)

    def _sign_ground(self, house: int) -> str:
        sign = names.sign(self._chart.sign_of_house(house))
        if house == 1 and self._matter == Matter.GENERAL:
            key = "ascendant" if self._chart.origin == LAGNA else "luminary"
            return word(f"nature.ground.{key}", sign=sign, planet=names.planet(self._chart.origin))
        return word("nature.ground.sign", house=self._name(house), sign=sign)

    def _lord_ground(self, house: int) -> str:
        lord = self._chart.lord(house)
        return word("nature.ground.lord", house=self._name(house), planet=names.planet(lord), place=self._place(lord))

    def _leader_ground(self) -> str:
        key = "occupant" if self._chart.house(self._leader) == self._house else "ruler"
        return word(f"nature.ground.{key}", planet=names.planet(self._leader), house=self._name(self._house))
