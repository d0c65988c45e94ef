"""What a question is about, and how that kind of thing is read."""

from dataclasses import dataclass
from enum import Enum, auto

from consult.answers.voice import has, word
from consult.questions.question import Aim, Form, Question
from jyotisha.astro.zodiac import MOON, SUN
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.life import Life, Status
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


_WAYS = {
    Aim.JOB_CHANGE: Way(Matter.CAREER, months=12),
    Aim.JOB_SEARCH: Way(Matter.CAREER, years=1, months=6, is_urgent=True),
    Aim.PROMOTION: Way(Matter.CAREER, months=12),
    Aim.QUIT: Way(Matter.CAREER, years=2, months=6),
    Aim.BUSINESS: Way(Matter.CAREER, years=5),
    Aim.OWN_BOSS: Way(Matter.CAREER, years=5),
    Aim.PUBLIC_POST: Way(Matter.CAREER, months=12),
    Aim.INTERVIEW: Way(Matter.CAREER, years=1, months=3, is_urgent=True, is_fixed=True),
    Aim.HEARING_BACK: Way(Matter.CAREER, years=1, months=2, is_urgent=True, is_fixed=True),
    Aim.RECOGNITION: Way(Matter.CAREER, years=5),
    Aim.OFFER: Way(Matter.CAREER, years=1, months=6, is_urgent=True, is_fixed=True),
    Aim.PROJECT: Way(Matter.CAREER, years=1, months=6, is_urgent=True),
    Aim.RIVALS: Way(Matter.CAREER, Kind.RELIEF, years=2, months=6),
    Aim.LAYOFF: Way(Matter.CAREER, Kind.RISK, years=2, months=6),
    Aim.FIELD: Way(Matter.CAREER),
    Aim.WORKPLACE: Way(Matter.CAREER, Kind.RELIEF, years=2, months=6),
    Aim.INCOME: Way(Matter.WEALTH, months=12),
    Aim.WINDFALL: Way(Matter.WEALTH, years=5),
    Aim.DEBT: Way(Matter.WEALTH, is_urgent=True),
    Aim.SAVING: Way(Matter.WEALTH),
    Aim.LENDING: Way(Matter.WEALTH, years=2, months=12, is_urgent=True),
    Aim.NET_WORTH: Way(Matter.WEALTH, years=5),
    Aim.PURCHASE: Way(Matter.WEALTH, months=12),
    Aim.BUY: Way(Matter.PROPERTY, years=5),
    Aim.SELL: Way(Matter.PROPERTY, years=2, months=12, is_urgent=True),
    Aim.MOVE_HOME: Way(Matter.PROPERTY, years=2, months=12),
    Aim.MEET: Way(Matter.RELATIONSHIP),
    Aim.MARRY: Way(Matter.RELATIONSHIP, years=5),
    Aim.REUNION: Way(Matter.RELATIONSHIP, years=1, months=6, is_urgent=True),
    Aim.DISCORD: Way(Matter.RELATIONSHIP, Kind.RISK, years=2),
    Aim.PARTNER: Way(Matter.RELATIONSHIP),
    Aim.THEIR_FEELINGS: Way(Matter.RELATIONSHIP, years=1, months=6, is_urgent=True),
    Aim.MEETING_PLACE: Way(Matter.RELATIONSHIP),
    Aim.LOVE_STYLE: Way(Matter.RELATIONSHIP),
    Aim.LASTING: Way(Matter.RELATIONSHIP, Kind.RISK, years=2),
    Aim.FIDELITY: Way(Matter.RELATIONSHIP, Kind.RISK, years=2),
    Aim.SPOUSES_LUCK: Way(Matter.RELATIONSHIP, Kind.RISK, years=2),
    Aim.MARRIAGE_AGE: Way(Matter.RELATIONSHIP, years=5),
    Aim.IN_LAWS: Way(Matter.RELATIONSHIP, Kind.RELIEF, years=2, months=12),
    Aim.CHILD_COUNT: Way(Matter.CHILDREN),
    Aim.CONCEIVE: Way(Matter.CHILDREN),
    Aim.PARENTING: Way(Matter.CHILDREN, Kind.RELIEF, years=2, months=12),
    Aim.EXAM: Way(Matter.STUDY, months=6, is_fixed=True),
    Aim.RESULT: Way(Matter.STUDY, years=1, months=3, is_fixed=True),
    Aim.FURTHER_STUDY: Way(Matter.STUDY),
    Aim.THESIS: Way(Matter.STUDY, years=2, months=12, is_urgent=True),
    Aim.SUBJECT: Way(Matter.STUDY),
    Aim.ABROAD: Way(Matter.RELOCATION, years=5),
    Aim.MOVE_CITY: Way(Matter.RELOCATION),
    Aim.VISA: Way(Matter.RELOCATION, years=2, months=6, is_urgent=True),
    Aim.DIRECTION: Way(Matter.RELOCATION),
    Aim.ACCIDENT: Way(Matter.HEALTH, Kind.RISK, months=12),
    Aim.CONSTITUTION: Way(Matter.HEALTH, Kind.RISK, months=12),
    Aim.RECOVERY: Way(Matter.HEALTH, Kind.RELIEF, years=2, months=6),
    Aim.PROCEDURE: Way(Matter.HEALTH, Kind.RELIEF, years=1, months=3),
    Aim.SLEEP: Way(Matter.HEALTH, Kind.RELIEF, years=1, months=6),
    Aim.PARENTS_HEALTH: Way(Matter.PARENTS, Kind.RISK, months=12),
    Aim.MOTHER: Way(Matter.PARENTS, Kind.RELIEF, years=2),
    Aim.FATHER: Way(Matter.PARENTS, Kind.RELIEF, years=2),
    Aim.TALENT: Way(Matter.GENERAL, Kind.RELIEF, years=5),
    Aim.WEAKNESS: Way(Matter.GENERAL, Kind.RELIEF, years=5),
    Aim.TURNAROUND: Way(Matter.GENERAL, Kind.RELIEF, months=12, is_urgent=True),
    Aim.LATER_LIFE: Way(Matter.GENERAL, Kind.RELIEF, years=5),
    Aim.FRIENDS: Way(Matter.GENERAL, Kind.RELIEF),
    Aim.SIBLINGS: Way(Matter.GENERAL, Kind.RELIEF),
    Aim.CHILDHOOD: Way(Matter.GENERAL, Kind.RELIEF),
    Aim.FATE: Way(Matter.GENERAL, Kind.RELIEF, years=5),
    Aim.BEST_YEARS: Way(Matter.GENERAL, Kind.RELIEF, years=12),
    Aim.HARDEST_YEARS: Way(Matter.GENERAL, Kind.RELIEF, years=12),
    Aim.FALLING_OUT: Way(Matter.GENERAL, Kind.RELIEF, years=1, months=6, is_urgent=True),
    Aim.DISPUTE: Way(Matter.GENERAL, Kind.RELIEF, years=2, months=6, is_urgent=True),
}
_USUAL_WAYS = {matter: Way(matter, years=5) for matter in Matter} | {
    Matter.CAREER: Way(Matter.CAREER),
    Matter.STUDY: Way(Matter.STUDY),
    Matter.RELATIONSHIP: Way(Matter.RELATIONSHIP),
    Matter.HEALTH: Way(Matter.HEALTH, Kind.RISK, months=12),
    Matter.PARENTS: Way(Matter.PARENTS, Kind.RELIEF),
    Matter.GENERAL: Way(Matter.GENERAL, Kind.RELIEF, years=5, months=12),
}
_OTHER_PARENT: dict[Aim | None, tuple[int, int]] = {Aim.MOTHER: (9, SUN), Aim.FATHER: (4, MOON)}
_NEVER_JUDGED = (Aim.LIFESPAN, Aim.DIAGNOSIS, Aim.BABY_SEX, Aim.BET, Aim.NOT_IN_A_CHART, Aim.OTHER_TRADITION)


@dataclass(frozen=True)
class Topic:
    way: Way
    aim: Aim | None = None
    is_settled: bool = False
    """Whether it asks when something will happen that the person says already has: a marriage."""

    @classmethod
    def of(cls, question: Question, life: Life) -> "Topic":
        matter = question.matters[0] if question.matters else Matter.GENERAL
        aim = question.aim
        if life.status == Status.MARRIED and aim in (Aim.MARRY, Aim.MEET, Aim.MARRIAGE_AGE) and not question.is_past:
            return cls(_USUAL_WAYS[Matter.RELATIONSHIP], is_settled=True)
        if life.status == Status.SEPARATED and aim == Aim.LASTING:
            aim = Aim.MARRY
        way = _WAYS.get(aim) if aim else None
        if aim == Aim.HARDEST_YEARS and matter not in (Matter.GENERAL, Matter.HEALTH):
            way = Way(matter, Kind.RELIEF, years=5)
        if way and aim in (Aim.PARTNER, Aim.LOVE_STYLE) and question.form == Form.WHEN:
            way, aim = _WAYS[Aim.MEET], Aim.MEET
        if not way or (way.matter not in question.matters and matter != Matter.GENERAL):
            return cls.about(matter)
        if way.kind == Kind.RISK and question.form == Form.WHEN and way.matter == Matter.RELATIONSHIP:
            # Nobody is told when they will part: they are told when it gets easier.
            return cls(Way(way.matter, Kind.RELIEF, way.years), aim)
        return cls(way, aim)

    @classmethod
    def about(cls, matter: Matter) -> "Topic":
        return cls(_USUAL_WAYS[matter])

    @classmethod
    def aiming_at(cls, aim: Aim | None) -> "Topic | None":
        return cls(_WAYS[aim], aim) if aim in _WAYS else None

    @property
    def matter(self) -> Matter:
        return self.way.matter

    @property
    def kind(self) -> Kind:
        return self.way.kind

    def key(self, name: str) -> str:
        """The most particular text of that name: the aim's, the matter's, its kind's, or the one for all."""
        keys = (f"aims.{self.aim}", f"{self.matter}.asked", f"verdicts.{self.kind.name.lower()}", "verdicts.any")
        has_own_kind = self.kind != _USUAL_WAYS[self.matter].kind and name not in ("what", "todo", "limit")
        usable = (key for key in keys if not (has_own_kind and key == keys[1]))
        return next((f"{key}.{name}" for key in usable if has(f"{key}.{name}")), f"{keys[-1]}.{name}")

    def wants_soonest_easing(self, question: Question) -> bool:
        """Rather than the best of the times ahead."""
        if self.aim == Aim.HARDEST_YEARS:
            return False
        return not question.spans and not question.is_past and (self.matter != Matter.GENERAL or self.way.is_urgent)

    def concerns(self, finding: Finding) -> bool:
        """A question about one parent is not answered from the other's house."""
        house, planet = _OTHER_PARENT.get(self.aim, (0, None))
        is_theirs = finding.rule.startswith("significator") and finding.placements[0].body == planet
        return finding.house != house and not is_theirs

    @property
    def words(self) -> dict[str, str]:
        return {"what": word(self.key("what")), "area": word(f"{self.matter}.words.area")}


def is_never_judged(question: Question) -> bool:
    return question.aim in _NEVER_JUDGED
