"""What kind of message a text is and what it is about, judged by its likeness to the examples."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from consult.questions.details import matters_named
from consult.questions.marks import marks_of
from consult.questions.question import LOOKUPS, READINGS, Aim, Form
from consult.questions.words import Message, found, has, is_put
from jyotisha.judgement.matters import Matter
from jyotisha.llm.classifier import Classifier, Odds, Question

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

_SURE_OF_KIND = 0.55
_SURE_OF_FORM = 0.4
_SURE_OF_MATTER = 0.5
_PLAIN = 0.7
# How many times likelier a form or matter becomes when its words occur. Almost any question can end in 吗.
_FORM_FACTORS = {Form.WHEN: 4, Form.CHOICE: 3, Form.NATURE: 3, Form.ADVICE: 3}
_MATTER_FACTOR = 6
_VAGUE = (Matter.GENERAL, "unstated")


@dataclass(frozen=True)
class Meaning:
    form: Form | None = None
    matter: Matter | None = None
    """None when the message names none."""
    aim: Aim | None = None
    about_another: bool = False


def meaning_of(text: str) -> Meaning:
    """Empty when unsure, and while the model is not ready."""
    message, kinds = Message(text), CLASSIFIER.judge("kind", text)
    # A lookup and a definition are both free and each touches on the other, so doubt between them is no reason to ask.
    is_lookup = sum(kinds.get(form, 0) for form in LOOKUPS) >= _SURE_OF_KIND
    kind = max(LOOKUPS, key=kinds.__getitem__) if is_lookup else _likeliest(kinds, _SURE_OF_KIND)
    if kind in ("unclear", Form.CRISIS) or not kinds:
        return Meaning()
    if _asks_after_all(kind, message):
        kind = "reading"
    if kind not in (None, "reading", Form.FEELING):
        return Meaning(Form(kind), aim=aim_within(Form(kind), text))
    matters = _matters(message)
    label = _likeliest(matters, _SURE_OF_MATTER)
    matter = Matter(label) if label and label != "unstated" else None
    if kind is None:
        # Torn between a question and a trouble told, the matter still helps to choose buttons.
        return Meaning(matter=matter if kinds["reading"] + kinds[Form.FEELING] >= _SURE_OF_KIND else None)
    if kind == Form.FEELING:
        is_plain = matter and matter != Matter.GENERAL and matters[matter] >= _SURE_OF_KIND
        return Meaning(Form.FEELING, matter if is_plain else None, aim_within(Form.FEELING, text))
    factors = {form: _FORM_FACTORS.get(Form(form), 1) for form in found("form", message.point)}
    form = _likeliest(_favouring(CLASSIFIER.judge("form", text), factors), _SURE_OF_FORM)
    is_another = CLASSIFIER.choose("subject", text, _PLAIN) == "another"
    is_sure = label or sum(matters[one] for one in _VAGUE) >= _SURE_OF_MATTER
    return Meaning(Form(form) if form and is_sure else None, matter, about_another=is_another)


def _asks_after_all(kind: str | None, message: Message) -> bool:
    """你说我走还是留 asks for an opinion and quotes none, and 适合吗 with nobody else in sight is no match."""
    if kind not in (Form.DOUBT, Form.MATCH) or not (named := matters_named(message.text)):
        return False
    if kind == Form.DOUBT:
        return is_put("what_do_you_say", message.text) and "denies" not in found("tone", message.text)
    has_another = has("we", message.text) or found("person", message.text) or is_put("matching", message.text)
    return Matter.RELATIONSHIP not in named and not has_another


def aim_within(form: Form, text: str) -> Aim | None:
    label = CLASSIFIER.choose(form, text, 0) if form in _AIMS else None
    return Aim(label) if label else None


def _matters(message: Message) -> Odds:
    named = matters_named(message.point) or matters_named(message.kept)
    factors: dict[str, float] = dict.fromkeys(named, _MATTER_FACTOR)
    if named:
        factors |= dict.fromkeys(_VAGUE, 1 / _MATTER_FACTOR)
    elif found(Matter.GENERAL, message.point):
        factors[Matter.GENERAL] = _MATTER_FACTOR
    return _favouring(CLASSIFIER.judge("matter", message.typed), factors)


def _favouring(odds: Odds, factors: Mapping[str, float]) -> Odds:
    weighed = {label: share * factors.get(label, 1) for label, share in odds.items()}
    return {label: share / sum(weighed.values()) for label, share in weighed.items()}


def _likeliest(odds: Odds, threshold: float) -> str | None:
    return next((label for label, share in odds.items() if share == max(odds.values()) and share >= threshold), None)
