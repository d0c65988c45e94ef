"""What a typed message in a rectification interview means, judged by the local embedding model."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from jyotisha.language.sentences import is_question
from jyotisha.llm.classifier import Classifier


class Reply(StrEnum):
    YES = "yes"
    NO = "no"
    DONT_REMEMBER = "dont_remember"
    SKIP = "skip"
    DECLINE_TOPIC = "decline_topic"
    STOP = "stop"
    QUESTION = "question"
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


def read_reply(text: str) -> Reply | None:
    """None when unsure and while the model is not ready."""
    label = CLASSIFIER.choose("reply", text, _SURE_OF_REPLY)
    return Reply(label) if label else None


def asks_about_chart(text: str) -> bool:
    """Whether the message asks for a reading, rather than tells an event or asks about the interview."""
    return is_question(text) and read_reply(text) == Reply.OTHER


def read_event(text: str) -> EventMeaning:
    """The meaning of one clause. The domain and the kind are None when unsure or not on the list."""
    domain = _listed(CLASSIFIER.choose("domain", text, _SURE_OF_DOMAIN))
    kind = _listed(CLASSIFIER.choose(domain, text, _SURE_OF_KIND)) if domain else None
    return EventMeaning(domain, kind, about_self=CLASSIFIER.choose("subject", text, 0.5) != "others")


def _listed(label: str | None) -> str | None:
    return None if label == "unlisted" else label
