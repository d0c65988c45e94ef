"""The tools with which a writer asks the engine for more facts."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from typing import Any

from pydantic import Field

from consult.facts import lookups
from consult.facts.card import FactCard, build_card
from consult.facts.topics import Topic
from jyotisha.accounts.models import Profile
from jyotisha.llm.tools import Arguments, Tool
from jyotisha.problems import Problem
from jyotisha.threads import compute


class AboutTopic(Arguments):
    topic: str = Field(json_schema_extra={"enum": [*Topic.values]})


class AboutDivision(Arguments):
    division: int = Field(description="9 for D9")


class AboutPeriod(Arguments):
    start: date
    end: date


class AboutPartner(Arguments):
    profile_id: int = Field(description="One of the other saved profiles")


def lookup_tools(
    profile: Profile, others: Sequence[Profile], today: date, on_card: Callable[[FactCard], Awaitable[None]]
) -> list[Tool[Any]]:
    birth = profile.current

    def tool(name: str, description: str, arguments: type[Arguments], find: Callable[[Any], FactCard]) -> Tool[Any]:
        async def run(given: Arguments) -> dict[str, Any]:
            card = await compute(find, given)
            await on_card(card)
            return {"facts": card.text}

        return Tool(name, description, arguments, run)

    def topic_card(given: AboutTopic) -> FactCard:
        if given.topic not in Topic.values:
            raise Problem("tool_call_rejected", "There is no such topic.")
        return build_card(birth, Topic(given.topic), today)

    def compatibility(given: AboutPartner) -> FactCard:
        partner = next((other for other in others if other.pk == given.profile_id), None)
        if not partner:
            raise Problem("invalid_profile", "This account has no other profile with that id.")
        return lookups.compatibility(birth, partner.current, (profile.name, partner.name))

    return [
        tool("topic_facts", "The fact card for another topic.", AboutTopic, topic_card),
        tool(
            "divisional_chart",
            "The placements in one divisional chart.",
            AboutDivision,
            lambda given: lookups.divisional_chart(birth, given.division),
        ),
        tool(
            "period",
            "The dashas and slow transits between two dates, past or future.",
            AboutPeriod,
            lambda given: lookups.period(birth, given.start, given.end, today),
        ),
        tool(
            "compatibility",
            "Ashtakoota between this person and another saved profile. The user is shown its table.",
            AboutPartner,
            compatibility,
        ),
    ]
