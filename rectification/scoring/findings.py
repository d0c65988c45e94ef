"""The verification report: how each event and answer sits with one minute."""

from typing import Literal

import numpy as np

from rectification.scoring.evidence import Domain, Evidence, Period
from rectification.scoring.items import Items
from rectification.scoring.likelihood import Model
from rectification.scoring.months import Floats
from rectification.scoring.result import Finding, Verdict

# Evidence within this factor of what age alone expects is neutral.
NEUTRAL_LIFT = 1.25


def verdict(log_lift: float) -> Verdict:
    if abs(log_lift) < np.log(NEUTRAL_LIFT):
        return "neutral"
    return "supports" if log_lift > 0 else "against"


def verify(evidence: Evidence, items: Items, model: Model, minute: int) -> tuple[Finding, ...]:
    """Events by date, then answers as they were given."""

    def finding(
        source: Literal["event", "answer"], name: str, domain: Domain, period: Period | None, log_lift: Floats | None
    ) -> Finding:
        day = sum(model.months.days(period)) / 2 if period else None
        lords, rules = ((), ()) if day is None else model.activity.explain(minute, day, domain)
        judged = "neutral" if log_lift is None else verdict(log_lift[minute])
        scored = log_lift is not None
        return Finding(source=source, id=name, domain=domain, scored=scored, verdict=judged, lords=lords, rules=rules)

    told = {item.event: item.log_lift for item in items.events + items.refinements}
    answered = {item.answer: item.log_lift for item in items.answers}
    events = sorted(evidence.events, key=lambda event: (event.start, event.end, event.domain, event.id))
    return (
        *(finding("event", e.id, e.domain, e, told.pop(e, None)) for e in events),
        *(
            finding("answer", a.question.id, a.question.domain, a.period, answered.pop(a, None))
            for a in evidence.answers
        ),
    )
