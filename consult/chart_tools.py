"""The tools with which a model asks the engine for more."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from typing import Any

from pydantic import Field

from consult.answers.cards import card_for, judgement_card
from consult.answers.judging import ahead
from consult.answers.situation import Person
from consult.facts import lookups
from consult.facts.card import FactCard, assemble
from consult.facts.natal import LAST_DATE, natal_of
from consult.markdown import escape_markdown
from jyotisha.accounts.models import Profile
from jyotisha.judgement import days
from jyotisha.judgement.engine import judge
from jyotisha.judgement.match import judge_match
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.periods import rank_periods
from jyotisha.judgement.results import Judgement
from jyotisha.llm.tools import Arguments, Tool
from jyotisha.problems import Problem
from jyotisha.threads import compute

MOST_COMPARED = 6
_MONTHS_AHEAD = 60
_MATTER: dict[str, Any] = {"json_schema_extra": {"enum": [*Matter]}}


class AboutTopic(Arguments):
    topic: str = Field(**_MATTER)
    start: date | None = None
    end: date | None = None


class AboutDivision(Arguments):
    division: int = Field(description="9 for D9")


class AboutPeriod(Arguments):
    start: date
    end: date
    topic: str = Field(Matter.GENERAL.value, **_MATTER)


class AboutChoice(Arguments):
    topic: str = Field(**_MATTER)
    periods: list[list[date]] = Field(description="[start, end] pairs", min_length=2, max_length=MOST_COMPARED)


class AboutPartner(Arguments):
    profile_id: int = Field(description="One of the other saved profiles")


def _matter(topic: str) -> Matter:
    if topic not in list(Matter):
        raise Problem("tool_call_rejected", "There is no such topic.")
    return Matter(topic)


class _Reader:
    def __init__(self, profile: Profile, others: Sequence[Profile], today: date) -> None:
        self._profile, self._others, self._today = profile, others, today
        self._person = Person(natal_of(profile.current), profile.life)

    def topic(self, given: AboutTopic) -> FactCard:
        start = given.start or self._today
        span = self._covered(start, given.end or ahead(min(start, LAST_DATE), _MONTHS_AHEAD)[1])
        found = judge(self._person.natal, _matter(given.topic), *span)
        return card_for(self._person, Judgement((found,)), self._today)

    def division(self, given: AboutDivision) -> FactCard:
        return lookups.divisional_chart(self._profile.current, given.division)

    def period(self, given: AboutPeriod) -> FactCard:
        running = lookups.period(self._profile.current, given.start, given.end, self._today)
        if given.start > LAST_DATE:
            return running
        return _joined(self._ranked(_matter(given.topic), [self._covered(given.start, given.end)]), running)

    def choice(self, given: AboutChoice) -> FactCard:
        if any(len(pair) != 2 for pair in given.periods):
            raise Problem("invalid_period", "Each period is a start and an end.")
        return self._ranked(_matter(given.topic), [self._covered(*pair) for pair in given.periods])

    def compatibility(self, given: AboutPartner) -> FactCard:
        other = next((other for other in self._others if other.pk == given.profile_id), None)
        if not other:
            raise Problem("invalid_profile", "This account has no other profile with that id.")
        own, partner = self._person, Person(natal_of(other.current), other.life, escape_markdown(other.name))
        found = judge_match(own.natal, partner.natal, self._today, (own.life.gender, partner.life.gender))
        return judgement_card(own, Judgement(match=found), self._today, partner)

    def _ranked(self, matter: Matter, spans: list[tuple[date, date]]) -> FactCard:
        natal, short = self._person.natal, [days.is_short(*span) for span in spans]
        if any(short) and not all(short):
            raise Problem("invalid_period", "Compare days with days, and months or years with their like.")
        city = self._person.life.city
        found = days.rank(natal, spans, city, matter) if all(short) else rank_periods(natal, matter, spans)
        return judgement_card(self._person, found, self._today)

    def _covered(self, start: date, end: date) -> tuple[date, date]:
        born = self._person.natal.born
        if end < start:
            raise Problem("invalid_period", "The period ends before it starts.")
        if end < born or start > LAST_DATE:
            raise Problem("date_out_of_range", f"Times can be judged from the birth up to {LAST_DATE}.")
        return max(start, born), min(end, LAST_DATE)


def _joined(first: FactCard, second: FactCard) -> FactCard:
    return assemble([*first.sections, *second.sections], [], first.facts | second.facts)


def lookup_tools(
    profile: Profile, others: Sequence[Profile], today: date, on_card: Callable[[FactCard], Awaitable[None]]
) -> list[Tool[Any]]:
    reader = _Reader(profile, others, today)

    def tool(name: str, description: str, arguments: type[Arguments], find: Callable[[Any], FactCard]) -> Tool[Any]:
        async def run(given: Arguments) -> dict[str, Any]:
            card = await compute(find, given)
            await on_card(card)
            return {"facts": card.text}

        return Tool(name, description, arguments, run)

    return [
        tool("topic_facts", "A matter's promise and best windows, by default in five years.", AboutTopic, reader.topic),
        tool("divisional_chart", "The placements in one divisional chart.", AboutDivision, reader.division),
        tool("period", "Judges a day, week, month or years, past or future.", AboutPeriod, reader.period),
        tool("compare", "Ranks dates or periods for a matter, the best first.", AboutChoice, reader.choice),
        tool("compatibility", "The match with another saved profile.", AboutPartner, reader.compatibility),
    ]
