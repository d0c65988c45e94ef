"""What a typed message in a rectification interview means, judged by the local embedding model."""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from jyotisha.language.event_replies import only_hesitates
from jyotisha.language.event_stories import Standing, Telling, read_tellings
from jyotisha.language.sentences import is_question
from jyotisha.llm.classifier import Classifier
from rectification.interview.evidence import Told
from rectification.scoring import MAX_EVENTS


class Reply(StrEnum):
    YES = "yes"
    NO = "no"
    DONT_REMEMBER = "dont_remember"
    SKIP = "skip"
    DECLINE_TOPIC = "decline_topic"
    STOP = "stop"
    QUESTION = "question"
    CHART_QUESTION = "chart_question"
    CORRECTION = "correction"
    EVENT = "event"
    OTHER = "other"


@dataclass(frozen=True)
class EventMeaning:
    domain: str | None
    kind: str | None
    about_self: bool


KINDS = {
    "education": ("enrolled", "graduated", "exam", "interrupted"),
    "relocation": ("moved", "left_home", "moved_abroad", "bought_home"),
    "relationship": ("started", "engaged", "married", "separated"),
    "career": ("first_job", "changed_job", "promoted", "lost_job", "started_business", "retired"),
    "finance": ("gain", "loss", "debt"),
    "health": ("illness", "surgery", "accident"),
    "children": ("pregnancy", "child_born", "child_loss"),
}

# Example files are named reply.<reply>, own.<domain>.<kind> and others.<domain>.
CLASSIFIER = Classifier(
    Path(__file__).with_name("understanding_examples"),
    {
        "reply": {
            reply.value: ["own.*", "others.*"] if reply == Reply.EVENT else [f"reply.{reply}"] for reply in Reply
        },
        "domain": {
            **{domain: [f"own.{domain}.*", f"others.{domain}"] for domain in KINDS},
            "unlisted": ["*.unlisted", "reply.*"],
        },
        "subject": {"others": ["others.*"], "self": ["own.*"]},
        **{
            domain: {kind: [f"own.{domain}.{kind}"] for kind in (*kinds, "unlisted")} for domain, kinds in KINDS.items()
        },
    },
)

_SURE_OF_REPLY = 0.55
_SURE_OF_DOMAIN = 0.7
_SURE_OF_KIND = 0.6
# Each clause costs a run of the model.
MAX_JUDGED = 12


def read_reply(text: str) -> Reply | None:
    """None when unsure and while the model is not ready."""
    if only_hesitates(text):
        return Reply.OTHER
    label = CLASSIFIER.choose("reply", text, _SURE_OF_REPLY)
    return Reply(label) if label else None


def asks_about_chart(text: str) -> bool:
    """Whether the message asks for a reading, rather than tells an event or asks about the interview."""
    return read_reply(text) == Reply.CHART_QUESTION


def read_event(text: str) -> EventMeaning:
    """The meaning of one clause. The domain and the kind are None when unsure or not on the list."""
    domain = _listed(CLASSIFIER.choose("domain", text, _SURE_OF_DOMAIN))
    kind = _listed(CLASSIFIER.choose(domain, text, _SURE_OF_KIND)) if domain else None
    return EventMeaning(domain, kind, about_self=CLASSIFIER.choose("subject", text, 0.5) != "others")


def find_events(text: str) -> list[Told]:
    """The events of a message. The table of terms names most; the embedding model judges the other dated clauses."""
    tellings = [each for each in read_tellings(text) if each.standing != Standing.UNREAL and not each.is_aside]
    named = [each for each in tellings if each.domain and (each.date or each.standing == Standing.OWN)]
    found = {each: _told(each, each.domain, each.kind) for each in named}
    taken = {each.date for each in read_tellings(text) if each.domain}
    unnamed = [each for each in tellings if each.date and each.date not in taken][:MAX_JUDGED]
    for each in unnamed:
        meaning = read_event(each.words)
        if each.date not in taken and meaning.domain and meaning.kind:
            found[each] = replace(_told(each, meaning.domain, meaning.kind), about_self=meaning.about_self)
            taken.add(each.date)
    if not found and (unclear := next(iter(unnamed or tellings), None)) and _tells_an_event(text, unclear):
        # Kept, to ask what or when it was.
        meaning = read_event(unclear.words)
        found[unclear] = _told(unclear, meaning.domain if meaning.kind else None, meaning.kind)
    return [found[each] for each in tellings if each in found][:MAX_EVENTS]


def _tells_an_event(text: str, telling: Telling) -> bool:
    if any(each.domain for each in read_tellings(text)):
        return False
    reply = read_reply(text)
    return reply == Reply.EVENT or (reply is None and telling.date is not None and not is_question(text))


def _told(telling: Telling, domain: str | None, kind: str | None) -> Told:
    if domain not in KINDS:
        domain = kind = None
    return Told(telling.words, telling.date_words, domain or "", kind or "", telling.standing == Standing.OWN)


def _listed(label: str | None) -> str | None:
    return None if label == "unlisted" else label
