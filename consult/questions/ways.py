"""How each aim is read. A new one is a row here, examples in `examples/labelled` and texts in `aims.toml`."""

from dataclasses import dataclass
from enum import Enum, auto

from consult.questions.question import Aim, Form
from jyotisha.astro.zodiac import MARS, MERCURY, MOON, SATURN, SUN, VENUS
from jyotisha.judgement.matters import Matter


class Kind(Enum):
    EVENT = auto()
    """Something hoped for, which comes when its matter is active."""
    RELIEF = auto()
    """An easing, which comes when the time is kind."""
    RISK = auto()
    """Something feared."""


@dataclass(frozen=True)
class Way:
    matter: Matter
    kind: Kind = Kind.EVENT
    years: int = 3
    """How far ahead "when" looks."""
    months: int = 0
    """The stretch that a question without dates is about. Zero is a lifetime."""
    is_urgent: bool = False
    """Whether the soonest window is wanted, rather than the strongest."""
    is_fixed: bool = False
    """Whether someone else sets the date, so that a better time is no use."""
    form: Form | None = None
    """The form in which it is answered, however it was put, unless it has dates."""
    is_portrait: bool = False
    """Whether an open question about it is answered from the birth chart alone."""
    house: int = 0
    planet: int | None = None
    """A trait is read from the strength of this planet, or else of that house's lord."""

    @property
    def is_trait(self) -> bool:
        return bool(self.house) or self.planet is not None


WAYS = {
    Aim.JOB_CHANGE: Way(Matter.CAREER, months=12),
    Aim.JOB_SEARCH: Way(Matter.CAREER, years=1, months=6, is_urgent=True),
    Aim.PROMOTION: Way(Matter.CAREER, months=12),
    Aim.QUIT: Way(Matter.CAREER, years=2, months=6),
    Aim.BUSINESS: Way(Matter.CAREER, years=5, months=12),
    Aim.OWN_BOSS: Way(Matter.CAREER, years=5, form=Form.NATURE),
    Aim.PUBLIC_POST: Way(Matter.CAREER, months=12),
    Aim.INTERVIEW: Way(Matter.CAREER, years=1, months=3, is_urgent=True, is_fixed=True),
    Aim.HEARING_BACK: Way(Matter.CAREER, years=1, months=2, is_urgent=True, is_fixed=True),
    Aim.RECOGNITION: Way(Matter.CAREER, years=5),
    Aim.OFFER: Way(Matter.CAREER, years=1, months=6, is_urgent=True, is_fixed=True),
    Aim.PROJECT: Way(Matter.CAREER, years=1, months=6, is_urgent=True),
    Aim.RIVALS: Way(Matter.CAREER, Kind.RELIEF, years=2, months=6),
    Aim.LAYOFF: Way(Matter.CAREER, Kind.RISK, years=2, months=6),
    Aim.FIELD: Way(Matter.CAREER, is_portrait=True),
    Aim.WORKPLACE: Way(Matter.CAREER, Kind.RELIEF, years=2, months=6),
    Aim.TAKINGS: Way(Matter.CAREER, years=2, months=12, is_urgent=True),
    Aim.SIDE_JOB: Way(Matter.CAREER, years=2, months=12),
    Aim.TRANSFER: Way(Matter.CAREER, years=2, months=6, is_urgent=True),
    Aim.CAREER_CHANGE: Way(Matter.CAREER, months=12),
    Aim.STAYING: Way(Matter.CAREER, months=12),
    Aim.BREAK: Way(Matter.CAREER, years=1, months=6, is_fixed=True, form=Form.WHETHER),
    Aim.PARTNERSHIP: Way(Matter.CAREER, house=7),
    Aim.SPLIT: Way(Matter.CAREER, Kind.RELIEF, years=2, months=6),
    Aim.LEADERSHIP: Way(Matter.CAREER, planet=SUN),
    Aim.JOB_SECURITY: Way(Matter.CAREER, Kind.RELIEF, years=2, months=12),
    Aim.BURNOUT: Way(Matter.CAREER, Kind.RELIEF, years=2, months=6),
    Aim.SALES: Way(Matter.CAREER, years=1, months=6, is_urgent=True),
    Aim.EXPANSION: Way(Matter.CAREER, months=12),
    Aim.CLOSING: Way(Matter.CAREER, years=2, months=6, is_urgent=True),
    Aim.INCOME: Way(Matter.WEALTH, months=12),
    Aim.WINDFALL: Way(Matter.WEALTH, years=5),
    Aim.DEBT: Way(Matter.WEALTH, is_urgent=True),
    Aim.SAVING: Way(Matter.WEALTH),
    Aim.LENDING: Way(Matter.WEALTH, years=2, months=12, is_urgent=True),
    Aim.NET_WORTH: Way(Matter.WEALTH, years=5, form=Form.WHETHER),
    Aim.PURCHASE: Way(Matter.WEALTH, months=12),
    Aim.RAISE: Way(Matter.WEALTH, months=12),
    Aim.BONUS: Way(Matter.WEALTH, years=1, months=3, is_fixed=True),
    Aim.LOAN: Way(Matter.WEALTH, Kind.RISK, years=1, months=12),
    Aim.BORROWING: Way(Matter.WEALTH, Kind.RELIEF, years=1, months=3, is_urgent=True),
    Aim.LOSS: Way(Matter.WEALTH, Kind.RISK, years=2, months=12),
    Aim.INHERITANCE: Way(Matter.WEALTH, years=5, house=8),
    Aim.RETIREMENT: Way(Matter.WEALTH, years=12),
    Aim.RICHES: Way(Matter.WEALTH, years=5),
    Aim.INVESTING: Way(Matter.WEALTH),
    Aim.CUTTING_LOSSES: Way(Matter.WEALTH, Kind.RELIEF, years=2, months=6),
    Aim.PREPAYING: Way(Matter.WEALTH, Kind.RELIEF, years=2, months=12),
    Aim.PAYOUT: Way(Matter.WEALTH, years=2, months=6, is_urgent=True),
    Aim.SECURITY: Way(Matter.WEALTH, years=5, form=Form.WHETHER),
    Aim.MONEY_SOURCE: Way(Matter.WEALTH, form=Form.NATURE),
    Aim.BUY: Way(Matter.PROPERTY, years=5),
    Aim.SELL: Way(Matter.PROPERTY, years=2, months=12, is_urgent=True),
    Aim.MOVE_HOME: Way(Matter.PROPERTY, years=2, months=12),
    Aim.RENOVATE: Way(Matter.PROPERTY, years=2, months=12),
    Aim.HANDOVER: Way(Matter.PROPERTY, years=2, months=12, is_urgent=True),
    Aim.MEET: Way(Matter.RELATIONSHIP),
    Aim.MARRY: Way(Matter.RELATIONSHIP, years=5),
    Aim.REUNION: Way(Matter.RELATIONSHIP, years=1, months=6, is_urgent=True),
    Aim.DISCORD: Way(Matter.RELATIONSHIP, Kind.RISK, years=2),
    Aim.PARTNER: Way(Matter.RELATIONSHIP, is_portrait=True),
    Aim.THEIR_FEELINGS: Way(Matter.RELATIONSHIP, years=1, months=6, is_urgent=True),
    Aim.MEETING_PLACE: Way(Matter.RELATIONSHIP, form=Form.NATURE),
    Aim.LOVE_STYLE: Way(Matter.RELATIONSHIP, is_portrait=True),
    Aim.LASTING: Way(Matter.RELATIONSHIP, Kind.RISK, years=2),
    Aim.FIDELITY: Way(Matter.RELATIONSHIP, Kind.RISK, years=2),
    Aim.SPOUSES_LUCK: Way(Matter.RELATIONSHIP, Kind.RISK, years=2, form=Form.WHETHER),
    Aim.MARRIAGE_AGE: Way(Matter.RELATIONSHIP, years=5, form=Form.WHEN),
    Aim.IN_LAWS: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=2, months=12),
    Aim.CONFESS: Way(Matter.RELATIONSHIP, years=1, months=3, is_urgent=True),
    Aim.THIS_PERSON: Way(Matter.RELATIONSHIP, years=1, months=6, is_urgent=True, form=Form.WHETHER),
    Aim.COMMITMENT: Way(Matter.RELATIONSHIP, months=12),
    Aim.LONG_DISTANCE: Way(Matter.RELATIONSHIP, years=2, months=12, is_urgent=True),
    Aim.OBJECTION: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=2, months=12),
    Aim.MEETING_FAMILY: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=1, months=6),
    Aim.COUPLES_CHOICE: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=1, months=6),
    Aim.MAKING_UP: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=1, months=3, is_urgent=True),
    Aim.WEDDING: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=2, months=12, is_fixed=True),
    Aim.REMARRY: Way(Matter.RELATIONSHIP, years=5),
    Aim.STILL_SINGLE: Way(Matter.RELATIONSHIP, form=Form.WHEN),
    Aim.MOVING_ON: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=1, months=6),
    Aim.UNMARRIED: Way(Matter.RELATIONSHIP, years=5, form=Form.WHETHER),
    Aim.PARTNER_AGE: Way(Matter.RELATIONSHIP, form=Form.NATURE),
    Aim.PARTNER_MEANS: Way(Matter.RELATIONSHIP, house=8),
    Aim.ALONE: Way(Matter.RELATIONSHIP),
    Aim.MARRIAGE_COUNT: Way(Matter.RELATIONSHIP, Kind.RISK, years=2, form=Form.WHETHER),
    Aim.DISTANT_PARTNER: Way(Matter.RELATIONSHIP, form=Form.NATURE),
    Aim.PURSUIT: Way(Matter.RELATIONSHIP, years=1, months=6, is_urgent=True),
    Aim.RIGHT_ONE: Way(Matter.RELATIONSHIP, Kind.RISK, years=2, form=Form.WHETHER),
    Aim.ENGAGEMENT: Way(Matter.RELATIONSHIP, years=2, months=12, is_urgent=True),
    Aim.MENDING: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=2, months=6),
    Aim.LEAVING: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=1, months=6),
    Aim.CHILD_COUNT: Way(Matter.CHILDREN, form=Form.WHETHER),
    Aim.CONCEIVE: Way(Matter.CHILDREN),
    Aim.FERTILITY_TREATMENT: Way(Matter.CHILDREN, years=2, months=6, is_urgent=True, is_fixed=True),
    Aim.PARENTING: Way(Matter.CHILDREN, Kind.RELIEF, years=2, months=12),
    Aim.CHILDFREE: Way(Matter.CHILDREN, years=5, form=Form.WHETHER),
    Aim.CHILDS_PROMISE: Way(Matter.CHILDREN, Kind.RELIEF, house=5),
    Aim.EXAM: Way(Matter.STUDY, months=6, is_urgent=True, is_fixed=True),
    Aim.RESULT: Way(Matter.STUDY, years=1, months=3, is_fixed=True),
    Aim.ADMISSION: Way(Matter.STUDY, years=2, months=6, is_urgent=True, is_fixed=True),
    Aim.FURTHER_STUDY: Way(Matter.STUDY),
    Aim.THESIS: Way(Matter.STUDY, years=2, months=12, is_urgent=True),
    Aim.SUBJECT: Way(Matter.STUDY, is_portrait=True),
    Aim.RETAKE: Way(Matter.STUDY, years=2, months=12, is_fixed=True),
    Aim.CHANGE_OF_COURSE: Way(Matter.STUDY, years=2, months=12),
    Aim.ABROAD: Way(Matter.RELOCATION, years=5),
    Aim.MOVE_CITY: Way(Matter.RELOCATION),
    Aim.VISA: Way(Matter.RELOCATION, years=2, months=6, is_urgent=True),
    Aim.DIRECTION: Way(Matter.RELOCATION, form=Form.NATURE),
    Aim.POSTING: Way(Matter.RELOCATION, years=2, months=12),
    Aim.HOMECOMING: Way(Matter.RELOCATION),
    Aim.RESIDENCY: Way(Matter.RELOCATION, months=12, is_urgent=True),
    Aim.TRAVEL: Way(Matter.RELOCATION, years=1, months=12),
    Aim.ACCIDENT: Way(Matter.HEALTH, Kind.RISK, months=12),
    Aim.CONSTITUTION: Way(Matter.HEALTH, Kind.RISK, months=12, form=Form.NATURE),
    Aim.RECOVERY: Way(Matter.HEALTH, Kind.RELIEF, years=2, months=6),
    Aim.PROCEDURE: Way(Matter.HEALTH, Kind.RELIEF, years=1, months=3),
    Aim.SLEEP: Way(Matter.HEALTH, Kind.RELIEF, years=1, months=6),
    Aim.WEIGHT: Way(Matter.HEALTH, Kind.RELIEF, years=1, months=6),
    Aim.MOOD: Way(Matter.HEALTH, Kind.RELIEF, years=1, months=6),
    Aim.PARENTS_HEALTH: Way(Matter.PARENTS, Kind.RISK, months=12),
    Aim.MOTHERS_HEALTH: Way(Matter.PARENTS, Kind.RISK, months=12),
    Aim.FATHERS_HEALTH: Way(Matter.PARENTS, Kind.RISK, months=12),
    Aim.CARING: Way(Matter.PARENTS, Kind.RISK, months=12),
    Aim.MOTHER: Way(Matter.PARENTS, Kind.RELIEF, years=2),
    Aim.FATHER: Way(Matter.PARENTS, Kind.RELIEF, years=2),
    Aim.PARENTS_WISHES: Way(Matter.PARENTS, Kind.RELIEF, years=2, months=6),
    Aim.FAMILY_BURDEN: Way(Matter.PARENTS, Kind.RELIEF, years=2, months=12),
    Aim.PARENTS_LUCK: Way(Matter.PARENTS, Kind.RELIEF, years=2, form=Form.WHETHER),
    Aim.TALENT: Way(Matter.GENERAL, Kind.RELIEF, years=5, is_portrait=True),
    Aim.WEAKNESS: Way(Matter.GENERAL, Kind.RELIEF, years=5, is_portrait=True),
    Aim.TURNAROUND: Way(Matter.GENERAL, Kind.RELIEF, months=12, is_urgent=True),
    Aim.LATER_LIFE: Way(Matter.GENERAL, Kind.RELIEF, years=5, is_portrait=True),
    Aim.FRIENDS: Way(Matter.GENERAL, Kind.RELIEF, house=11),
    Aim.SIBLINGS: Way(Matter.GENERAL, Kind.RELIEF, house=3),
    Aim.CHILDHOOD: Way(Matter.GENERAL, Kind.RELIEF, form=Form.OUTLOOK),
    Aim.FATE: Way(Matter.GENERAL, Kind.RELIEF, years=5),
    Aim.BEST_YEARS: Way(Matter.GENERAL, Kind.RELIEF, years=12, form=Form.WHEN),
    Aim.HARDEST_YEARS: Way(Matter.GENERAL, Kind.RELIEF, years=12, form=Form.WHEN),
    Aim.FALLING_OUT: Way(Matter.GENERAL, Kind.RELIEF, years=1, months=6, is_urgent=True),
    Aim.DISPUTE: Way(Matter.GENERAL, Kind.RELIEF, years=2, months=6, is_urgent=True),
    Aim.PROCRASTINATION: Way(Matter.GENERAL, Kind.RELIEF, years=2, is_urgent=True, planet=SATURN),
    Aim.OVERTHINKING: Way(Matter.GENERAL, Kind.RELIEF, years=2, is_urgent=True, planet=MOON),
    Aim.CONFIDENCE: Way(Matter.GENERAL, Kind.RELIEF, years=2, is_urgent=True, planet=SUN),
    Aim.TEMPER: Way(Matter.GENERAL, Kind.RELIEF, years=2, is_urgent=True, planet=MARS),
    Aim.SHYNESS: Way(Matter.GENERAL, Kind.RELIEF, years=2, is_urgent=True, planet=MERCURY),
    Aim.PLEASING: Way(Matter.GENERAL, Kind.RELIEF, years=2, is_urgent=True, planet=VENUS),
    Aim.SPIRITUAL: Way(Matter.GENERAL, Kind.RELIEF, house=9),
}
NEVER_JUDGED = {
    Aim.LIFESPAN: Matter.HEALTH,
    Aim.DIAGNOSIS: Matter.HEALTH,
    Aim.BABY_SEX: Matter.CHILDREN,
    Aim.PREGNANCY: Matter.CHILDREN,
    Aim.TAKEN: Matter.RELATIONSHIP,
    Aim.BET: Matter.WEALTH,
    Aim.NOT_IN_A_CHART: Matter.GENERAL,
    Aim.OTHER_TRADITION: Matter.GENERAL,
}
COMPARED = (None, Aim.TURNAROUND, Aim.INCOME)
"""The aims for which "will it be better?" sets the whole matter beside the time just gone."""
ALREADY_SAT = (Aim.RESULT, Aim.HEARING_BACK)
"""The exam or interview is over, and its outcome is still to come."""
OF_A_PARENTS_HEALTH = (Aim.PARENTS_HEALTH, Aim.MOTHERS_HEALTH, Aim.FATHERS_HEALTH)
OF_STEPS = (Matter.CAREER, Matter.STUDY, Matter.RELOCATION, Matter.PROPERTY)
"""Where a chart may say to go ahead. Nobody is told that of a treatment, a child or an investment."""
