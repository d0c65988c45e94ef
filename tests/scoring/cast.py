"""Invented people and shorthand for the scoring tests."""

from datetime import date, datetime, timedelta

import numpy as np

from jyotisha.benchmarks import _lives
from rectification.scoring import Answer, Event, Evidence, Window, score

TODAY = _lives.TODAY


def window(start="1984-03-09T08:00+08:00", minutes=61):
    first = datetime.fromisoformat(start)
    return Window(start=first, end=first + timedelta(minutes=minutes - 1), latitude=30.7, longitude=104.1)


def event(domain, start, end=None, id=None):
    """One date such as 2010-05 stands for that month."""
    if end is None:
        month = _lives.month_of(date.fromisoformat(f"{start}-01"))
        start, end = month.start, month.end
    return Event(id=id or f"{domain} {start} {end}", domain=domain, start=start, end=end)


EVENTS = (
    event("education", "2002-09"),
    event("career", "2006-07"),
    event("relocation", "2009-03"),
    event("relationship", "2012-10-02", "2012-10-02"),
    event("children", "2015-01-01", "2015-12-31"),
    event("finance", "2018-05"),
)


def evidence(events=EVENTS, **fields):
    return Evidence(**{"window": window(), "events": events, "today": TODAY} | fields)


def simulated(seed, *, follows_rules, hours=2):
    """A window, the true minute in it, and every event of that life."""
    random = np.random.default_rng(seed)
    span = _lives.random_window(random, hours)
    born = span.instant(int(random.integers(span.minutes)))
    life = _lives.live(random, span, born if follows_rules else None)
    return span, born, [event(domain, f"{day:%Y-%m}") for domain, day in life]


def answered(given, choice):
    """The evidence after answering its next question."""
    answer = Answer(question=score(given).next_question, choice=choice)
    return given.model_copy(update={"answers": (*given.answers, answer)})
