"""What kind of message a text is and what it is about, judged by its likeness to the examples."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from pathlib import Path

from consult.questions.details import matters_named
from consult.questions.marks import marks_of
from consult.questions.question import LOOKUPS, READINGS, Aim, Form, Stance
from consult.questions.ways import NEVER_JUDGED, WAYS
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

# In a matter, `any` is the whole of it and `other` is one thing that no aim names.
_UNAIMED = ("any", "other")
_SUBJECTS = [
    *(f"{way.matter}/{aim}" for aim, way in WAYS.items()),
    *(f"{matter}/{aim}" for aim, matter in (NEVER_JUDGED | {Aim.REMEDY: Matter.GENERAL}).items()),
    *(f"{matter}/{rest}" for matter in Matter for rest in _UNAIMED),
]
_STANCES = [*(stance for stance in Stance if stance != Stance.WEIGH), "plain"]


def _folders(*names: str) -> list[str]:
    return [f"{name}/*" for name in names]


# An example's folder is its form, and its file is its matter or aim. A row in `labelled` names its own form, matter
# and aim. Those in `asked` have no one form, those in `trouble` state a problem and ask nothing, and those in `safe`
# only sound like danger.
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
        "aim": {subject: [f"{form}/{subject}" for form in _READING_FOLDERS] for subject in _SUBJECTS},
        "stance": {stance: [f"{Form.WHETHER}/unstated/{stance}"] for stance in _STANCES},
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
_SURER_THAN_A_PHRASE = 0.3
_SURE_OF_AIM = 0.15
_HINT_OF_AIM = 0.08
_PLAIN = 0.7
_SURE_OF_STANCE = 0.45
# Within a conversation, a message without a matter's words has to look plainly like another matter to leave this one.
_SURE_OF_A_NEW_MATTER = 0.6
# Whatever mentions only people resembles a question of love.
_SURE_OF_LOVE = 0.85
_HINT_OF_GOING_ON = 0.2
# How many times likelier a form or matter becomes when its words occur. Almost any question can end in 吗.
_FORM_FACTORS = {Form.WHEN: 4, Form.CHOICE: 3, Form.NATURE: 3, Form.ADVICE: 3}
_MATTER_FACTOR = 6
# Readings are most of the examples, by far more than they are of the messages that could be taken for one.
_READING_FACTOR = 0.4
# An aim's words say less where they may be background, and more where they are a whole phrase.
_AIM_FACTOR = 6
_AIM_FACTOR_IN_A_TALE = 2
_PHRASE_FACTOR = 2.5
_LEAST_SHARE = 0.02
_VAGUE = (Matter.GENERAL, "unstated")


@dataclass(frozen=True)
class Meaning:
    form: Form | None = None
    matter: Matter | None = None
    """None when the message names none."""
    aim: Aim | None = None
    about_another: bool = False


def meaning_of(text: str, after: Matter | None = None) -> Meaning:
    """Empty when unsure, and while the model is not ready. `after` is the matter that was last spoken of."""
    message, kinds = Message(text), _favouring(CLASSIFIER.judge("kind", text), {"reading": _READING_FACTOR})
    # A lookup and a definition are both free and each touches on the other, so doubt between them is no reason to ask.
    is_lookup = sum(kinds.get(form, 0) for form in LOOKUPS) >= _SURE_OF_KIND
    kind = max(LOOKUPS, key=kinds.__getitem__) if is_lookup else _likeliest(kinds, _SURE_OF_KIND)
    if kind in ("unclear", Form.CRISIS) or not kinds:
        return Meaning()
    if _asks_after_all(kind or _likeliest(kinds, 0), message):
        kind = "reading"
    if kind not in (None, "reading", Form.FEELING):
        return Meaning(Form(kind), aim=aim_within(Form(kind), text))
    matters = _matters(message)
    goes_on = after is not None and _goes_on(message, matters, after)
    label = "unstated" if goes_on else _likeliest(matters, _SURE_OF_MATTER)
    matter = Matter(label) if label and label != "unstated" else None
    if kind is None and not (goes_on and _likeliest(kinds, 0) == "reading"):
        # Torn between a question and a trouble told, the matter still helps to choose buttons.
        return Meaning(matter=matter if kinds["reading"] + kinds[Form.FEELING] >= _SURE_OF_KIND else None)
    if kind == Form.FEELING:
        is_plain = matter and matter != Matter.GENERAL and matters[matter] >= _SURE_OF_KIND
        return Meaning(Form.FEELING, matter if is_plain else None, aim_within(Form.FEELING, text))
    factors = {form: _FORM_FACTORS.get(Form(form), 1) for form in found("form", message.point)}
    form = _likeliest(_favouring(CLASSIFIER.judge("form", text), factors), 0 if goes_on else _SURE_OF_FORM)
    is_another = CLASSIFIER.choose("subject", text, _PLAIN) == "another"
    if not label and (subject := subject_of(message, None)) and subject[1]:
        label = matter = subject[0]
    is_sure = label or sum(matters[one] for one in _VAGUE) >= _SURE_OF_MATTER
    return Meaning(Form(form) if form and is_sure else None, matter, about_another=is_another)


def _goes_on(message: Message, matters: Odds, after: Matter) -> bool:
    if matters_named(message.text) or has("general", message.text) or found("particular", message.kept):
        return False
    shares = {label: share for label, share in matters.items() if label not in ("unstated", after)}
    love = shares.pop(Matter.RELATIONSHIP, 0)
    # Alone, "should I give him space" is about a partner. After a question about one's son or father, it is not.
    has_someone = "other" in found("person", message.text) or has("we", message.text)
    is_of_family = has_someone and after in (Matter.CHILDREN, Matter.PARENTS)
    is_new = max(shares.values()) >= _SURE_OF_A_NEW_MATTER or (love >= _SURE_OF_LOVE and not is_of_family)
    return not is_new and matters[after] < _SURE_OF_MATTER and 1 - sum(shares.values()) >= _HINT_OF_GOING_ON


def stance_of(message: Message) -> Stance | None:
    label = CLASSIFIER.choose("stance", message.typed, _SURE_OF_STANCE)
    if label and label != "plain":
        return Stance(label)
    return Stance.WEIGH if is_put("ought", message.point) else None


def aim_among(matter: Matter, message: Message) -> Aim | None:
    """The one that the message most resembles, if that belongs to this matter and is no mere hint."""
    subject = CLASSIFIER.choose("aim", message.typed, _SURE_OF_AIM) or "/"
    its_matter, aim = subject.split("/")
    return Aim(aim) if its_matter == matter and aim not in _UNAIMED else None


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


def subject_of(message: Message, worded: Aim | None) -> tuple[Matter, Aim | None] | None:
    """What a question is about, by its likeness to the examples and by the aim that its words suggest."""
    matters, odds = _matters(message), CLASSIFIER.judge("aim", message.typed)
    parts = {subject: subject.split("/") for subject in odds}
    favour: float = _AIM_FACTOR_IN_A_TALE if message.clauses[1:] else _AIM_FACTOR
    is_phrase = worded in found("particular", message.kept)
    favour *= _PHRASE_FACTOR if is_phrase else 1
    factors = {
        subject: sqrt(matters[matter] + _LEAST_SHARE) * (favour if aim == worded else 1)
        for subject, (matter, aim) in parts.items()
    }
    odds = _favouring(odds, factors)
    best = max(odds, key=odds.__getitem__)
    matter, aim = parts[best]
    # Another matter than the likeliest, or a refusal to read, needs more than a hint.
    is_bold = matter != max(matters, key=matters.__getitem__) or aim in NEVER_JUDGED
    if odds[best] < (_SURER_THAN_A_PHRASE if is_phrase else _SURE_OF_AIM if is_bold else _HINT_OF_AIM):
        return None
    return Matter(matter), None if aim in _UNAIMED else Aim(aim)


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
