"""Keeps the staff's queue in step with what a user now thinks of an answer."""

from consult.models import Incident, Message, Turn

WITHDRAWN = "withdrawn"
"""The diagnosis of a thumbs-down that became a thumbs-up. The entry stays, since staff may have written in it."""


def follow_rating(answer: Message, *, helpful: bool, reasons: list[str]) -> None:
    """Call while holding the account's lock."""
    turn = Turn.objects.filter(reply=answer).first()
    if turn is None:
        return
    complaints = turn.incidents.filter(source=Incident.Source.THUMBS_DOWN)
    if helpful:
        complaints.filter(status=Incident.Status.NEW).update(status=Incident.Status.IGNORED)
        complaints.update(diagnosis=WITHDRAWN)
        return
    known = set(turn.incidents.get_or_create(source=Incident.Source.THUMBS_DOWN)[0].diagnosis.split("; "))
    if WITHDRAWN in known or set(reasons) - known:
        complaints.exclude(status=Incident.Status.IN_PROGRESS).update(status=Incident.Status.NEW)
    complaints.update(diagnosis="; ".join(reasons))
