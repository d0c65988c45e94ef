"""How a follow-up such as "should I wait?" or "will it fall through?" is judged and worded."""

from dataclasses import replace

from consult.questions.question import Aim, Form, Question, Stance
from consult.questions.ways import OF_A_PARENTS_HEALTH, OF_STEPS, WAYS, Kind
from jyotisha.judgement.matters import Matter

_DECISIONS = (Stance.PUSH, Stance.WAIT, Stance.GIVE_UP, Stance.WEIGH)
_MEDICAL = (Aim.CONCEIVE, Aim.FERTILITY_TREATMENT, *OF_A_PARENTS_HEALTH)


def is_for_a_doctor(question: Question) -> bool:
    is_medical = question.matters[:1] == (Matter.HEALTH,) or question.aim in _MEDICAL
    return is_medical and question.stance not in (None, Stance.THEIR_MIND) and question.form == Form.WHETHER


def about_the_coming_months(question: Question) -> Question:
    """Its subject is judged as before, so that the two answers agree, unless that was for a whole life."""
    if not question.stance or question.form != Form.WHETHER:
        return replace(question, stance=None)
    way = WAYS.get(question.aim) if question.aim else None
    if question.aim in (Aim.STEP, Aim.UNLISTED) or (way and way.months and not way.form):
        return question
    is_event = way.kind == Kind.EVENT if way else question.matters[0] in OF_STEPS
    return replace(question, aim=Aim.STEP if is_event else Aim.UNLISTED, options=(), option_aims=(), planets=())


def wording_of(stance: Stance, matter: Matter, kind: Kind) -> str:
    """The table in `stances.toml`. Nobody is told by a chart what to do about money or a family tie."""
    if stance not in _DECISIONS:
        return stance
    # A good time for work is no reason to resign ahead of a layoff, or to stop waiting for a trouble to pass.
    if matter in OF_STEPS and (kind == Kind.RISK or (kind, stance) == (Kind.RELIEF, Stance.WAIT)):
        return "forestall"
    is_courting = matter == Matter.RELATIONSHIP and kind == Kind.EVENT and stance != Stance.GIVE_UP
    return stance if matter in (*OF_STEPS, Matter.GENERAL) or is_courting else Stance.WEIGH
