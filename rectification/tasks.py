import logging
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from billing import ledger
from jyotisha.celery import app
from rectification import scoring, transcript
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
    case = run.case
    with suppress(ObjectDoesNotExist), transaction.atomic():
        case.conversation.lock()
        if not result:
            pending.update(status=Scoring.Status.FAILED)
        else:
            output = result.model_dump(mode="json")
            pending.update(status=Scoring.Status.DONE, output=output, rules_version=result.rules_version)
        transcript.redraw(case)
        never_adoptable = Case.objects.filter(pk=case.pk, status=Case.Status.OPEN, was_adoptable=False)
        if result and result.adoptable and never_adoptable.update(was_adoptable=True) and case.reservation:
            ledger.settle(case.reservation)
