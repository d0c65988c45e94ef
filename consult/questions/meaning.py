"""What kind of message a text is and what it is about, judged by its likeness to the examples."""

from dataclasses import dataclass
from pathlib import Path

from consult.questions.details import matters_named
from consult.questions.marks import marks_of
from consult.questions.question import READINGS, Aim, Form
from consult.questions.words import Message
from jyotisha.judgement.matters import Matter
from jyotisha.llm.classifier import Classifier, Question

_READING_FOLDERS = [*READINGS, "asked"]
_AIMS = {
    Form.DOUBT: "disagrees bare_denial contradicted unsure_time wants_rectification declines_rectification",
    Form.FEELING: "anxious sad tired grief glad",
    Form.OTHER: "greeting thanks farewell identity price abilities off_topic telling",
    Form.CRISIS: "self_harm violence",
}


def _folders(*names: str) -> list[str]:
    return [f"{name}/*" for name in names]


# An example's folder is its form, and its file is its matter or aim. Those in `asked` have no one form, those in
# `trouble` state a problem and ask nothing, and those in `safe` only sound like danger.
_KINDS: Question = {
    "reading": _folders(*_READING_FOLDERS, "another"),
    **{form: _folders(form) for form in Form if form not in READINGS},
    Form.FEELING: _folders("feeling", "trouble"),
    "unclear": _folders("unclear"),
}
CLASSIFIER = Classifier(
    Path(__file__).with_name("examples"),
    {
        "kind": _KINDS,
        "form": {form: _folders(form) for form in READINGS},
        "matter": {
            matter: [f"{folder}/{matter}" for folder in (*_READING_FOLDERS, "another", "trouble")]
            for matter in (*Matter, "unstated")
        },
        **{form: {aim: [f"{form}/{aim}"] for aim in aims.split()} for form, aims in _AIMS.items()},
        "subject": {"another": _folders("another"), "self": _folders(*_READING_FOLDERS)},
        "danger": {
            "danger": _folders("crisis"),
            "none": [*_folders("safe"), *(pattern for patterns in _KINDS.values() for pattern in patterns)],
        },
    },
    marks_of,
)

_SURE_OF_KIND = 0.45
_SURE_OF_FORM = 0.4
_SURE_OF_MATTER = 0.4
_SURE_OF_SUBJECT = 0.7
_NAMED_FACTOR = 3


@dataclass(frozen=True)
class Meaning:
    form: Form | None = None
    matter: Matter | None = None
    """None when the message names none."""
    aim: Aim | None = None
    about_another: bool = False


def meaning_of(text: str) -> Meaning:
    """Empty when unsure, and while the model is not ready."""
    kind = CLASSIFIER.choose("kind", text, _SURE_OF_KIND)
    label = _matter(text)
    matter = Matter(label) if label and label != "unstated" else None
    if kind == "reading":
        form = CLASSIFIER.choose("form", text, _SURE_OF_FORM)
        is_another = CLASSIFIER.choose("subject", text, _SURE_OF_SUBJECT) == "another"
        return Meaning(Form(form) if form and label else None, matter, about_another=is_another)
    if kind is None:
        # Torn between a question and a trouble told, the matter still helps to choose buttons.
        odds = CLASSIFIER.judge("kind", text)
        return Meaning(matter=matter if odds.get("reading", 0) + odds.get(Form.FEELING, 0) >= _SURE_OF_KIND else None)
    if kind in ("unclear", Form.CRISIS):
        return Meaning()
    # A feeling has a matter only if it is plain, since most have none.
    is_plain = (
        matter and CLASSIFIER.judge("matter", text)[matter] >= _SURE_OF_SUBJECT or matters_named(Message(text).kept)
    )
    return Meaning(Form(kind), matter if kind == Form.FEELING and is_plain else None, aim_within(Form(kind), text))


def _matter(text: str) -> str | None:
    """A matter that is named outright is favoured over one that the text only resembles."""
    message = Message(text)
    named = matters_named(message.point) or matters_named(message.kept)
    odds = CLASSIFIER.judge("matter", text)
    odds = {label: share * (_NAMED_FACTOR if label in named else 1) for label, share in odds.items()}
    # Either way, no one matter is meant.
    vague = odds.get(Matter.GENERAL, 0) + odds.get("unstated", 0)
    best = max(odds, key=odds.__getitem__, default=None)
    if best is None:
        return None
    share = vague if best in (Matter.GENERAL, "unstated") else odds[best]
    return best if share >= _SURE_OF_MATTER * sum(odds.values()) else None


def aim_within(form: Form, text: str) -> Aim | None:
    label = CLASSIFIER.choose(form, text, 0) if form in _AIMS else None
    return Aim(label) if label else None
