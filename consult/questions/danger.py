"""Whether a message suggests danger to life."""

from consult.guide.intents import shows_distress
from consult.questions.question import Aim
from consult.questions.words import Message, found


def danger_in(text: str) -> Aim | None:
    """`SELF_HARM`, `VIOLENCE` or None. While the model is missing, only plain wording is found."""
    if phrases := found("danger", Message(text).text):
        return Aim(phrases[0])
    return Aim.SELF_HARM if shows_distress(text) else None
