"""What the built-in guide does with a message in a consultation. It uses the same tools as a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _

from consult.facts.topics import Topic
from consult.guide import readings
from consult.guide.care import comfort
from consult.guide.intents import Intent, asks_about_someone_else, is_bare_denial, shows_distress
from consult.markdown import escape_markdown
from consult.menus import Menu
from jyotisha.accounts.models import Profile
from jyotisha.language.guard import Facts
from jyotisha.llm.scripted import Script
from jyotisha.llm.writers import ToolCall


@dataclass(frozen=True)
class Situation:
    profile: Profile
    others: list[Profile]
    text: str
    today: date
    intent: Intent | None
    topic: Topic
    """The one asked about, or else the one last read."""
    wants_reading: bool
    was_clicked: bool
    partner_id: int | None
    times_read: int
    last_menu: str


class Dialogue:
    def __init__(self, situation: Situation, on_facts: Callable[[Facts], None]) -> None:
        """`on_facts` is told the engine facts behind a reading before its text reaches the gate."""
        self._situation = situation
        self._on_facts = on_facts

    def script(self) -> Script:
        return (yield from self._choose())

    def _choose(self) -> Script:
        situation = self._situation
        if not situation.was_clicked and shows_distress(situation.text):
            return _say(comfort())
        if situation.wants_reading:
            return self._match() if situation.topic == Topic.COMPATIBILITY else self._read_whose()
        match situation.intent:
            case Intent.DISAGREES_WITH_READING:
                return self._read_again()
            case Intent.PAST_EVENT_MISMATCH:
                return self._meet_mismatch()
            case Intent.UNSURE_BIRTH_TIME:
                return _offer("unsure_time", _("Many people are unsure of it, and a few minutes can change a chart."))
            case Intent.WANTS_RECTIFICATION:
                return _offer("requested", _("Of course."))
            case Intent.DECLINES_RECTIFICATION:
                return _say(_("Understood: we'll keep the time that you gave. What shall we look at?"), Menu.TOPICS)
            case Intent.SMALL_TALK:
                greeting = _("I'm here, a rule-based guide to your chart. Pick a topic whenever you like.")
                return _say(greeting, Menu.TOPICS)
        return _say(_("I'm not sure that I understood, and I'd rather not guess. Which is closest?"), Menu.MEANINGS)

    def _read_whose(self) -> Script:
        situation = self._situation
        if not situation.profile.is_self:
            name = escape_markdown(situation.profile.name)
            return self._read(_("This is the chart of %(name)s, who is “you” below.") % {"name": name})
        if situation.was_clicked or not asks_about_someone_else(situation.text):
            return self._read()
        refusal = _("This is your own chart. Another person's life is read from [their birth details](%(link)s).")
        return _say(refusal % {"link": reverse("accounts:profiles")}, Menu.TOPICS)

    def _read(self, opening: str = "") -> Script:
        situation = self._situation
        year = readings.year_named(situation.text, situation.today) if situation.wants_reading else None
        if year:
            yield ToolCall("period", {"start": f"{year:04}-01-01", "end": f"{year:04}-12-31"})
        angle = 0 if year else situation.times_read
        reading = readings.compose(situation.profile.current, situation.topic, situation.today, year, angle)
        self._on_facts(reading.facts)
        return f"{opening}\n\n{reading.text}"

    def _read_again(self) -> Script:
        if not self._situation.times_read or self._situation.topic == Topic.COMPATIBILITY:
            return _say(_("You know your life better than any chart. Which part shall I look at afresh?"), Menu.TOPICS)
        return self._read(_("You know your life better than any chart. Let me look at it from another side."))

    def _meet_mismatch(self) -> Script:
        situation = self._situation
        if not situation.was_clicked and situation.last_menu != Menu.DENIAL and is_bare_denial(situation.text):
            question = _("Thank you for telling me. Did something of that kind happen at another time, or never?")
            return _say(question, Menu.DENIAL)
        return _offer("past_mismatch", _("What really happened counts for more than what a chart suggests."))

    def _match(self) -> Script:
        situation = self._situation
        if not situation.others:
            request = _("A match needs the other person's birth details. [Add them](%(link)s), then ask me here again.")
            return (yield from _say(request % {"link": reverse("accounts:new_profile")}))
        partner = _partner(situation.others, situation.partner_id, situation.text)
        if not partner:
            return (yield from _say(_("Whose chart shall I compare?"), Menu.PARTNERS))
        yield ToolCall("compatibility", {"profile_id": partner.pk})
        names = (situation.profile.name, partner.name)
        reading = readings.compose_compatibility(situation.profile.current, partner.current, names)
        self._on_facts(reading.facts)
        return reading.text


def _partner(others: Sequence[Profile], chosen_id: int | None, text: str) -> Profile | None:
    chosen = [other for other in others if other.pk == chosen_id]
    named = chosen or [other for other in others if other.name.casefold() in text.casefold()]
    return named[0] if len(named) == 1 else None


def _say(text: str, menu: str = "") -> Script:
    yield ToolCall("reply_without_reading", {"buttons": menu})
    return text


def _offer(reason: str, acknowledgement: str) -> Script:
    offer = yield ToolCall("offer_rectification", {"reason": reason})
    if offer.content.get("offered"):
        return f"{acknowledgement}\n\n" + _("We can test your birth time against a few dated events from your life.")
    return offer.content.get("explanation", "")
