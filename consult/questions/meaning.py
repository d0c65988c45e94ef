"""What kind of message a text is, and what it is about."""

from dataclasses import dataclass

from consult.guide import intents
from consult.questions.details import matters_named
from consult.questions.question import Aim, Form
from consult.questions.words import Message, found
from jyotisha.judgement.matters import Matter

_DOUBTS = {
    "disagrees_with_reading": Aim.DISAGREES,
    "past_event_mismatch": Aim.CONTRADICTED,
    "unsure_birth_time": Aim.UNSURE_TIME,
    "wants_rectification": Aim.WANTS_RECTIFICATION,
    "declines_rectification": Aim.DECLINES_RECTIFICATION,
}


@dataclass(frozen=True)
class Meaning:
    form: Form | None = None
    matter: Matter | None = None
    aim: Aim | None = None
    about_another: bool = False


def meaning_of(message: Message) -> Meaning:
    intent, forms = intents.read_intent(message.typed), found("form", message.point)
    matter = next(iter(matters_named(message.point) or matters_named(message.text)), None)
    if found("term", message.point) and {"fact", "meaning"} & set(forms):
        return Meaning(Form.FACT if "我" in message.text or "my" in message.text else Form.MEANING)
    for form in ("match", "simpler", "why"):
        if form in forms and (form == "match" or not matter):
            return Meaning(Form(form))
    if intent in _DOUBTS:
        return Meaning(Form.DOUBT, aim=_DOUBTS[intent])
    if intent == "small_talk":
        return Meaning(Form.OTHER, aim=Aim.GREETING)
    order = [form for form in ("when", "choice", "advice", "nature", "whether", "outlook") if form in forms]
    return Meaning(Form(order[0]) if order else None, matter)
