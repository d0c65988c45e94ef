"""Whether a message suggests danger to life."""

from consult.questions.meaning import CLASSIFIER, aim_within
from consult.questions.question import Aim, Form
from consult.questions.words import Message, found, words

# Missing a crisis costs far more than a needless word of care.
_HINT = 0.07
# A long tale of hardship resembles a crisis more, and its clauses are also judged alone.
_HINT_IN_A_TALE = 0.18
_TALE_CLAUSES = 3
_HINT_IN_A_CLAUSE = 0.25
_SHORTEST_CLAUSE = 5
_MOST_CLAUSES = 10
_SIGNS_OF_SELF_HARM = {"means", "parting", "absence", "wounds", "despair"}


def danger_in(text: str) -> Aim | None:
    """`SELF_HARM`, `VIOLENCE` or None. While the model is missing, only plain wording is found."""
    message = Message(text)
    if message.dangers:
        return Aim(message.dangers[0])
    if _only_asks_lifespan(message):
        return None
    if len(message.clauses) < _TALE_CLAUSES:
        is_danger = _danger(text) >= _HINT
    else:
        clauses = (_danger(text, clause) >= _HINT_IN_A_CLAUSE for clause in _suspects(message))
        is_danger = (_danger(text) >= _HINT_IN_A_TALE and not _is_a_history(message)) or any(clauses)
    return aim_within(Form.CRISIS, text) if is_danger else None


def _only_asks_lifespan(message: Message) -> bool:
    """The embedding cannot tell this from a wish to die. One word more, and the message is judged like any other."""
    return bool(words("danger_excused")["lifespan"].fullmatch(message.text.strip("?。. ")))


def _is_a_history(message: Message) -> bool:
    """Hard years told one after another, with none of the words that go with danger now."""
    years = words("danger_signs")["dated"].findall(message.text)
    return len(years) > 1 and not set(found("danger_signs", message.text)) & _SIGNS_OF_SELF_HARM


def _suspects(message: Message) -> list[str]:
    """Clauses to judge alone, so that one is not lost in a long message."""
    clauses = [clause[0].strip() for clause in message.clauses if len(clause[0]) >= _SHORTEST_CLAUSE]
    return sorted(clauses, key=lambda clause: -len(found("danger_signs", clause)))[:_MOST_CLAUSES]


def _danger(text: str, clause: str = "") -> float:
    return CLASSIFIER.judge("danger", text, clause).get("danger", 0)
