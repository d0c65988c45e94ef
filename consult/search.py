"""Finding conversations by the words that their reader saw."""

from unicodedata import normalize

from django.db.models import Exists, Expression, F, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Replace

from consult.models import Conversation, Message

_MARKUP = ("*", "__", "`", "\\", "#")
_LEAD_IN = 20
_EXCERPT_LENGTH = 90


def matching(conversations: QuerySet[Conversation], query: str) -> QuerySet[Conversation]:
    """Those with every word somewhere in the title or the messages. `hit` is the first message that has one."""
    if not (words := _words(query)):
        return conversations.none()
    messages = Message.objects.filter(conversation=OuterRef("pk")).alias(seen=_column_as_seen("text"))
    found = conversations.alias(seen=_column_as_seen("title")).filter(
        *(_holding(word) | Q(Exists(messages.filter(_holding(word)))) for word in words)
    )
    hits = messages.filter(Q(*map(_holding, words), _connector=Q.OR))
    return found.annotate(hit=Subquery(hits.values("text")[:1]))


def excerpt(text: str, query: str) -> str:
    """The part of a message around the first word that was found in it."""
    text = _as_seen(text)
    places = (text.lower().find(spelling.lower()) for word in _words(query) for spelling in _spellings(word))
    start = max(0, min((place for place in places if place >= 0), default=0) - _LEAD_IN)
    return ("…" if start else "") + text[start : start + _EXCERPT_LENGTH]


def _words(query: str) -> list[str]:
    return list(dict.fromkeys(_as_seen(query).split()))


def _spellings(word: str) -> set[str]:
    """Stored text keeps its full-width characters, so a word is looked for both as typed and folded."""
    return {word, normalize("NFKC", word)}


def _holding(word: str) -> Q:
    return Q(*(("seen__icontains", spelling) for spelling in _spellings(word)), _connector=Q.OR)


def _as_seen(text: str) -> str:
    for mark in _MARKUP:
        text = text.replace(mark, "")
    return text


def _column_as_seen(name: str) -> F | Expression:
    column: F | Expression = F(name)
    for mark in _MARKUP:
        column = Replace(column, Value(mark), output_field=TextField())
    return column
