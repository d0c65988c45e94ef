"""The check after an adoption: fresh questions on which the adopted minute and age alone disagree."""

from datetime import datetime

import numpy as np

from rectification.scoring.evidence import Answer, Domain, Evidence, Question, Window
from rectification.scoring.findings import verdict
from rectification.scoring.likelihood import Model, option
from rectification.scoring.questions import propose, rank
from rectification.scoring.result import CheckOutcome, Verdict

CHECK_QUESTIONS = 2
OUTCOMES: dict[Verdict, CheckOutcome] = {"supports": "agrees", "neutral": "inconclusive", "against": "disagrees"}


def check_questions(evidence: Evidence, minute: datetime) -> list[Question]:
    """Up to two questions, in different domains, about periods that no event or answer has touched."""
    model = _model_of(evidence, minute)
    proposals = []
    for domain in Domain:
        lifts = model.monthly_lifts(domain)
        minute_or_age = np.hstack([lifts, np.ones_like(lifts)])
        proposals.append(propose(evidence, model.months, domain, minute_or_age, np.array([0.5, 0.5])))
    return rank(evidence, proposals, wanted=set())[:CHECK_QUESTIONS]


def judge_check(evidence: Evidence, minute: datetime, answer: Answer) -> CheckOutcome:
    if answer.choice in ("unsure", "skip"):
        return "inconclusive"
    lifts = _model_of(evidence, minute).answer_lifts(answer.question)
    return OUTCOMES[verdict(np.log(lifts[option(answer), 0]))]


def _model_of(evidence: Evidence, minute: datetime) -> Model:
    window = Window(**dict(evidence.window) | {"start": minute, "end": minute})
    return Model.build(window, evidence.today)
