"""The verification report: how each event and answer sits with one minute."""

from typing import Literal, NamedTuple

import numpy as np

from rectification.scoring.evidence import Domain, Evidence, Period
from rectification.scoring.items import Items
from rectification.scoring.likelihood import Model
from rectification.scoring.months import Floats
from rectification.scoring.result import Finding, Rule, Verdict

# Evidence within this factor of what age alone expects is neutral.
NEUTRAL_LIFT = 1.25


class Entry(NamedTuple):
    source: Literal["event", "answer"]
    id: str
    domain: Domain
    period: Period | None
    log_lift: Floats | None


def verdict(log_lift: float) -> Verdict:
    if abs(log_lift) < np.log(NEUTRAL_LIFT):
        return "neutral"
    return "supports" if log_lift > 0 else "against"


def verify(evidence: Evidence, items: Items, model: Model, minute: int) -> tuple[Finding, ...]:
    """Events by date, then answers as they were given."""
    told = {item.event: item.log_lift for item in items.events + items.refinements}
    answered = {item.answer: item.log_lift for item in items.answers}
    events = sorted(evidence.events, key=lambda event: (event.start, event.end, event.domain, event.id))
    entries = [Entry("event", event.id, event.domain, event, told.pop(event, None)) for event in events] + [
        Entry("answer", a.question.id, a.question.domain, a.period, answered.pop(a, None)) for a in evidence.answers
    ]
    dated = {row: sum(model.months.days(entry.period)) / 2 for row, entry in enumerate(entries) if entry.period}
    explained = model.charts.explain(minute, np.array(list(dated.values())), [entries[row].domain for row in dated])
    explanations = dict(zip(dated, explained, strict=True))
    return tuple(_finding(entry, minute, *explanations.get(row, ([], []))) for row, entry in enumerate(entries))


def _finding(entry: Entry, minute: int, lords: list[str], rules: list[Rule]) -> Finding:
    return Finding(
        source=entry.source,
        id=entry.id,
        domain=entry.domain,
        scored=entry.log_lift is not None,
        verdict="neutral" if entry.log_lift is None else verdict(entry.log_lift[minute]),
        lords=tuple(lords),
        rules=tuple(rules),
    )
