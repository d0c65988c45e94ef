"""What a fault run must leave behind: the users' own record, held against the database's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Outcome:
    accepted: list[tuple[int, str]] = field(default_factory=list)
    """The conversation and text of each message that the server said it had taken."""
    evidence: list[tuple[int, str]] = field(default_factory=list)
    """Each event that the form accepted, or that was typed and answered."""
    retold: int = 0
    pages_left_waiting: int = 0
    idle_socket_receives: bool = False
    faults: list[str] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    records: dict[str, Any] = field(default_factory=dict)


def violations(outcome: Outcome) -> list[str]:
    records = outcome.records
    # The form's message puts the dates in front of the user's words.
    messages = [(turn["conversation"], (turn["text"] or "").rpartition(" · ")[2]) for turn in records["turns"]]
    found = [
        *_differences("message", outcome.accepted, messages),
        *_differences("event", outcome.evidence, [tuple(event) for event in records["events"]]),
        *_unfinished(outcome),
        *_wrong_charges(records),
        *records["audit"],
    ]
    return found if outcome.idle_socket_receives else [*found, "The idle socket no longer receives."]


def _differences(noun: str, sent: list[tuple[int, str]], stored: list[tuple[int, str]]) -> Iterator[str]:
    for conversation, _ in (Counter(sent) - Counter(stored)).elements():
        yield f"Conversation {conversation} lost an accepted {noun}."
    for conversation, _ in (Counter(stored) - Counter(sent)).elements():
        yield f"Conversation {conversation} holds one {noun} too many."


def _unfinished(outcome: Outcome) -> Iterator[str]:
    for turn in outcome.records["turns"]:
        if turn["status"] not in ("done", "failed") or turn["reply_status"] == "pending":
            yield f"A turn of conversation {turn['conversation']} is stuck."
    if count := outcome.records["unfinished_scorings"]:
        yield f"Scorings that never finished: {count}."
    if count := outcome.pages_left_waiting:
        yield f"Pages that never showed the end of a turn: {count}."


def _wrong_charges(records: dict[str, Any]) -> Iterator[str]:
    readings = [turn for turn in records["turns"] if turn["kind"] == "consultation"]
    # When the provider is down the built-in guide answers, free: such a turn is done, and has a failure.
    paid = [turn for turn in readings if turn["status"] == "done" and not turn["failure"]]
    for turn in readings:
        due = "settled" if turn in paid else "refunded"
        if turn["outcome"] != due:
            yield f"A {turn['status']} turn of conversation {turn['conversation']} was not {due}."
    cases = {conversation for conversation, _ in records["events"]}
    owed = len(paid) * records["turn_price"] + len(cases) * records["case_price"]
    if records["spent"] != owed:
        yield f"The users paid {records['spent']} credits for what is worth {owed}."
