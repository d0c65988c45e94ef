import logging

from billing import ledger
from consult import live
from jyotisha.celery import app
from rectification import scoring
from rectification.access import locked
from rectification.models import Case, Scoring

logger = logging.getLogger(__name__)


@app.task
def run_scoring(run_id: int) -> None:
    pending = Scoring.objects.filter(pk=run_id, status=Scoring.Status.PENDING)
    run = pending.select_related("case__conversation").first()
    if not run:
        return
    try:
        result = scoring.score(run.evidence)
    except Exception as error:
        logger.error("scoring_failed", extra={"scoring": run_id, "error": type(error).__name__})
        result = None
    with locked(run.case.conversation) as case:
        if not result:
            pending.update(status=Scoring.Status.FAILED)
        else:
            output = result.model_dump(mode="json")
            pending.update(status=Scoring.Status.DONE, output=output, rules_version=result.rules_version)
        live.touch(case.conversation, *case.conversation.messages.filter(card="delivery"))
        if result and result.adoptable and case.status == Case.Status.OPEN and not case.was_adoptable:
            case.was_adoptable = True
            case.save(update_fields=["was_adoptable"])
            if case.reservation:
                ledger.settle(case.reservation)
