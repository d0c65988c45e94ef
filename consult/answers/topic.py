"""What a question is about, and how that kind of thing is read."""

from dataclasses import dataclass, replace

from consult.answers.stances import wording_of
from consult.answers.voice import has, word
from consult.questions.question import Aim, Form, Question
from consult.questions.ways import NEVER_JUDGED, WAYS, Kind, Way
from jyotisha.astro.zodiac import MOON, SUN
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.life import Life, Status
from jyotisha.judgement.matters import Matter

_USUAL_WAYS = {matter: Way(matter, years=5) for matter in Matter} | {
    Matter.CAREER: Way(Matter.CAREER),
    Matter.STUDY: Way(Matter.STUDY),
    Matter.RELATIONSHIP: Way(Matter.RELATIONSHIP),
    Matter.HEALTH: Way(Matter.HEALTH, Kind.RISK, months=12),
    Matter.PARENTS: Way(Matter.PARENTS, Kind.RELIEF),
    Matter.GENERAL: Way(Matter.GENERAL, Kind.RELIEF, years=5, months=12),
}
_OTHER_PARENT: dict[Aim | None, tuple[int, int]] = {
    **dict.fromkeys((Aim.MOTHER, Aim.MOTHERS_HEALTH), (9, SUN)),
    **dict.fromkeys((Aim.FATHER, Aim.FATHERS_HEALTH), (4, MOON)),
}
_OF_THE_UNMARRIED = (Aim.MARRY, Aim.MEET, Aim.MARRIAGE_AGE, Aim.STILL_SINGLE, Aim.COMMITMENT, Aim.ALONE)


@dataclass(frozen=True)
class Topic:
    way: Way
    aim: Aim | None = None
    is_settled: bool = False
    """Whether it asks when something will happen that the person says already has: a marriage."""
    stance: str = ""
    """The table in `stances.toml` that words its answer."""

    @classmethod
    def of(cls, question: Question, life: Life) -> "Topic":
        topic = cls._of_its_subject(question, life)
        if not question.stance:
            return topic
        return replace(topic, stance=wording_of(question.stance, topic.matter, topic.kind))

    @classmethod
    def _of_its_subject(cls, question: Question, life: Life) -> "Topic":
        matter = question.matters[0] if question.matters else Matter.GENERAL
        aim = question.aim
        if life.status == Status.MARRIED and aim in _OF_THE_UNMARRIED and not question.is_past:
            return cls(_USUAL_WAYS[Matter.RELATIONSHIP], is_settled=True)
        if life.status == Status.SEPARATED and aim in (Aim.LASTING, Aim.MARRIAGE_COUNT):
            aim = Aim.REMARRY
        way = WAYS.get(aim) if aim else None
        if aim == Aim.STEP:
            way = Way(matter, months=12)
        if aim == Aim.UNLISTED:
            way = Way(matter, Kind.RELIEF, years=1, months=6)
        if aim == Aim.HARDEST_YEARS and matter not in (Matter.GENERAL, Matter.HEALTH):
            way = Way(matter, Kind.RELIEF, years=5)
        if way and aim in (Aim.PARTNER, Aim.LOVE_STYLE) and question.form == Form.WHEN:
            way, aim = WAYS[Aim.MEET], Aim.MEET
        if not way or (way.matter not in question.matters and matter != Matter.GENERAL):
            return cls.about(matter)
        if (
            way.kind == Kind.RISK
            and question.form == Form.WHEN
            and (way.matter == Matter.RELATIONSHIP or aim == Aim.CARING)
        ):
            # Nobody is told when they will part, or when a parent will need no more care, but when it gets easier.
            return cls(Way(way.matter, Kind.RELIEF, way.years), aim)
        return cls(way, aim)

    @classmethod
    def about(cls, matter: Matter) -> "Topic":
        return cls(_USUAL_WAYS[matter])

    @classmethod
    def aiming_at(cls, aim: Aim | None) -> "Topic | None":
        return cls(WAYS[aim], aim) if aim in WAYS else None

    @property
    def matter(self) -> Matter:
        return self.way.matter

    @property
    def kind(self) -> Kind:
        return self.way.kind

    @property
    def is_narrow(self) -> bool:
        """Whether it is about one present concern, rather than the matter through a life."""
        return bool(self.aim and (self.way.months or self.kind != Kind.EVENT)) and self.matter != Matter.GENERAL

    def key(self, name: str) -> str:
        """The most particular text of that name: the stance's, aim's, matter's, kind's, or the one for all."""
        if self.stance and has(own := f"stances.{self.stance}.{name}"):
            return own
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
    return question.aim in NEVER_JUDGED
