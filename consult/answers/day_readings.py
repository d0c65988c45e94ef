"""The wording of a day, a week, the best days of a stretch, and a choice between dates."""

from collections.abc import Iterator
from dataclasses import replace

from consult.answers.day_words import DayWords
from consult.answers.situation import Situation
from consult.answers.voice import Voice, has, paragraphs, word
from consult.questions.question import Aim, Form, Question
from jyotisha.judgement.day_rules import STAR_KINDS, star_of
from jyotisha.judgement.days import best_days, hardest_days
from jyotisha.judgement.findings import Finding, Tone
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.results import Judgement, PeriodJudgement

_COMFORTING_TARAS = ("kshema", "mitra", "parama_mitra")

_OF_A_PARENTS_BODY = (Aim.PARENTS_HEALTH, Aim.MOTHERS_HEALTH, Aim.FATHERS_HEALTH)


def matter_of(question: Question) -> Matter:
    return question.matters[0] if question.matters else Matter.GENERAL


def picks_a_day(question: Question) -> bool:
    return question.form in (Form.WHEN, Form.CHOICE)


def is_medical(question: Question) -> bool:
    """A date that a doctor sets. Choosing a day for a child may mean choosing that of its birth."""
    if question.aim in (Aim.PROCEDURE, Aim.RECOVERY, Aim.DIAGNOSIS, Aim.CONCEIVE, *_OF_A_PARENTS_BODY):
        return True
    asks_for_a_verdict = picks_a_day(question) or question.form == Form.WHETHER
    is_bodily = matter_of(question) in (Matter.HEALTH, Matter.CHILDREN)
    return asks_for_a_verdict and is_bodily and question.aim not in (Aim.PARENTING, Aim.SLEEP)


def act_of(matter: Matter, aim: Aim | None = None) -> str:
    return word(f"days.act.{aim}" if has(f"days.act.{aim}") else f"days.act.{matter}")


def _sides(period: PeriodJudgement) -> tuple[list[Finding], list[Finding]]:
    """What helps and what hinders, the weightiest first."""
    return [each for each in period.findings if each.effect > 0], [each for each in period.findings if each.effect < 0]


def _differences(periods: tuple[PeriodJudgement, ...]) -> list[PeriodJudgement]:
    """What all of them have cannot decide between them."""
    shared = set.intersection(*(set(period.findings) for period in periods))
    return [replace(it, findings=tuple(each for each in it.findings if each not in shared)) for it in periods]


class DayReading:
    def __init__(self, question: Question, situation: Situation) -> None:
        person = situation.person
        self.voice = Voice.of(situation)
        self.words = DayWords(person.natal, person.life.city, situation.today, self.voice)
        self._question, self._today = question, situation.today
        self._matter = matter_of(question)
        self._act, self._area = act_of(self._matter, question.aim), word(f"days.area.{self._matter}")

    def text(self, judgement: Judgement) -> str:
        first = judgement.periods[0]
        if len(judgement.periods) > 1:
            return self._choice(judgement)
        if first.parts:
            return self._best_days(first) if picks_a_day(self._question) else self._stretch(first)
        return self._medical_day(first) if is_medical(self._question) else self._day(first)

    def _say(self, frame: str, finding: Finding, period: PeriodJudgement) -> str:
        clause = self.words.clause(finding, period.start, self._act)
        name = self.words.period(period) if period.parts else self.words.month_day(period.start)
        return self.voice.say(f"days.frame.{frame}", clause=clause, day=name)

    def _each(self, frames: tuple[str, ...], findings: list[Finding], period: PeriodJudgement) -> Iterator[str]:
        return (self._say(frame, finding, period) for frame, finding in zip(frames, findings, strict=False))

    def _reasons(self, day: PeriodJudgement) -> list[str]:
        """Those on the side of its tone, then the weightiest on the other."""
        helping, hindering = _sides(day)
        is_hard = day.tone == Tone.DEMANDING or not helping
        main, other = (hindering, helping) if is_hard else (helping, hindering)
        frames = ("plain", "also", "third")[: 2 if other else 3]
        said = [*self._each(frames, main, day), *self._each(("relief" if is_hard else "against",), other, day)]
        return said or [word("days.note.quiet")]

    def _step(self, day: PeriodJudgement) -> str:
        side = "wait" if day.tone == Tone.DEMANDING else "go"
        keys = (f"days.step.{self._question.aim}.{side}", f"days.step.{self._matter}.{side}")
        suits = f"days.suits.{STAR_KINDS[star_of(self.words.almanac(day.start))]}"
        return self.voice.say(next(filter(has, keys), suits))

    def _day(self, day: PeriodJudgement) -> str:
        name = self.words.day(day.start, with_year=self._question.form == Form.WHEN)
        if day.end < self._today:
            opening = word(f"days.past.{day.tone}", day=name)
            return paragraphs([opening, *self._reasons(day), self.voice.say_once("days.past.closing")])
        is_an_act = self._question.form != Form.OUTLOOK and (
            self._matter != Matter.GENERAL or self._question.form == Form.WHETHER
        )
        key = f"days.{'whether' if is_an_act else 'outlook'}.{day.tone}"
        opening = self.voice.say(key, day=name, act=self._act, area=self._area)
        # Nobody chooses the hour of an exam or an interview, so a bad one would only worry them.
        is_fixed = self._question.aim in (Aim.EXAM, Aim.INTERVIEW, Aim.PUBLIC_POST, Aim.THESIS)
        reasons = self._reasons(day)
        return paragraphs([opening, *reasons], [self._step(day), "" if is_fixed else self.words.rahu_kalam(day.start)])

    def _medical_day(self, day: PeriodJudgement) -> str:
        """Only what helps is told: the date is not the user's to move."""
        opening = word(f"days.medical.{day.tone}", day=self.words.day(day.start))
        personal = [each for each in _sides(day)[0] if each.detail in _COMFORTING_TARAS]
        frames = ("relief" if day.tone == Tone.DEMANDING else "plain",)
        step = self.voice.say_once("days.medical.step") if day.start >= self._today else ""
        return paragraphs([opening, word("days.medical.limit"), *self._each(frames, personal, day)], [step])

    def _for(self, period: PeriodJudgement, most: int = 2) -> list[str]:
        frames = ("good_stretch" if period.parts else "good_day", "also")
        return [*self._each(frames[:most], _sides(period)[0], period)]

    def _against(self, period: PeriodJudgement, most: int = 1) -> list[str]:
        return [*self._each(("hard_day", "also")[:most], _sides(period)[1], period)]

    def _stretch(self, stretch: PeriodJudgement) -> str:
        best, hard = best_days(stretch, 2), hardest_days(stretch)
        is_past = stretch.end < self._today
        key = f"days.stretch.{'past.' if is_past else ''}{stretch.tone}"
        opening = word(key, stretch=self.words.period(stretch), area=self._area, best=self.words.listed(best))
        good = self._for(best[0], 3 - len(best))
        good += [sentence for day in best[1:] for sentence in self._each(("second_day",), _sides(day)[0], day)]
        backdrop = [self._say("backdrop", each, stretch) for each in stretch.findings if each.placements]
        against = self._against(hard[0]) if hard else []
        if is_past:
            return paragraphs([opening, *good], [*against, *backdrop])
        warning = word("days.stretch.hardest", days=self.words.listed(hard)) if hard else ""
        names = {
            "best": self.words.month_day(best[0].start),
            "hard": self.words.month_day(hard[0].start) if hard else "",
        }
        step = word("days.stretch.step" if hard else "days.stretch.step_easy", **names)
        if is_medical(self._question):
            step = word("days.medical.limit")
        return paragraphs([opening, *good], [warning or word("days.stretch.no_hard_day"), *against, *backdrop, step])

    def _best_days(self, stretch: PeriodJudgement) -> str:
        (best, *others), hard = best_days(stretch), hardest_days(stretch)
        key = "none" if best.tone != Tone.SUPPORTIVE else "several" if others else "one"
        opening = word(
            f"days.best.{key}",
            act=self._act,
            best=self.words.day(best.start, with_year=True),
            others=self.words.listed(others) if others else "",
        )
        reasons = [*self._for(best), *self._each(("against",), _sides(best)[1], best)]
        avoid = [word("days.best.avoid", days=self.words.listed(hard)), *self._against(hard[0])] if hard else []
        return paragraphs([opening, *reasons], avoid, self._practical(best))

    def _practical(self, best: PeriodJudgement) -> list[str]:
        if best.parts:
            return [self.voice.say_once("days.choice.step")]
        if best.end < self._today:
            return []
        step = self.voice.say_once("days.choice.step") if self._matter == Matter.GENERAL else self._step(best)
        return [self.words.rahu_kalam(best.start, is_named=True), step]

    def _choice(self, judgement: Judgement) -> str:
        best, second, *rest = _differences(judgement.periods)
        key = f"tie.{second.tone}" if judgement.is_tie else "lesser" if best.tone == Tone.DEMANDING else "clear"
        opening = word(f"days.choice.{key}", best=self.words.period(best), second=self.words.period(second))
        reasons = [*self._for(best, 1 if judgement.is_tie else 2), *self._each(("against",), _sides(best)[1], best)]
        for day in best.parts[:1]:
            reasons += [
                word("days.choice.within", day=self.words.period(day)),
                *self._each(("plain",), _sides(day)[0], day),
            ]
        if judgement.is_tie:
            others = [*self._for(second, 1), *self._each(("against",), _sides(second)[1], second)]
        elif second.tone == Tone.SUPPORTIVE or not _sides(second)[1]:
            others = [*self._each(("lesser_day", "against"), [*_sides(second)[0][:1], *_sides(second)[1]], second)]
        else:
            others = self._against(second, 2)
        others += [sentence for period in rest[-2:] for sentence in self._against(period)]
        return paragraphs([opening, *reasons], others, self._practical(best))
