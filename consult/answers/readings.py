"""A reading: the answer, its strongest reasons, what speaks against it, and one thing to do."""

from consult.answers import names
from consult.answers.reasons import Reasons
from consult.answers.topic import Topic
from consult.answers.verdicts import LIVELY, QUIET, Lean, Verdict, dates_of, outlook_sentence
from consult.answers.voice import Voice, word
from consult.questions.question import Aim, Form, Question
from consult.questions.ways import Kind
from jyotisha.judgement.findings import Finding
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement, PeriodJudgement, Window

Paragraphs = list[list[str]]

# People often ask these by age.
_MILESTONES = (Aim.MARRIAGE_AGE, Aim.MEET, Aim.MARRY, Aim.REMARRY, Aim.CONCEIVE, Aim.BUY, Aim.RICHES, None)
_USUAL_WEDDING = (26, 31)


def bold(sentence: str) -> str:
    """The full stop stays outside, where it still ends the sentence."""
    return f"**{sentence[0].upper()}{sentence[1:-1]}**{sentence[-1]}"


class Reading:
    def __init__(
        self, question: Question, topic: Topic, judgement: Judgement, verdict: Verdict, reasons: Reasons, voice: Voice
    ) -> None:
        self._question, self._topic, self._judgement = question, topic, judgement
        self._verdict, self._reasons, self._voice = verdict, reasons, voice
        self._helping = verdict.lean != Lean.POOR

    def paragraphs(self, natal: Natal) -> Paragraphs:
        question, topic, verdict, voice = self._question, self._topic, self._verdict, self._voice
        opening = [bold(verdict.text), self._age(natal), *verdict.dates]
        is_general = question.form == Form.OUTLOOK and topic.matter == Matter.GENERAL
        body = self._general_outlook() if is_general else self._grounds()
        limit = voice.say_once(topic.key("limit"), **topic.words)
        named = [voice.say("choices.named", option=names.quoted(each)) for each in question.options[:1]]
        if question.is_past:
            return [opening, *body, [voice.say("verdicts.any.does_it_fit")]]
        return [[*opening, *named], *body, [self._todo(), limit]]

    def _age(self, natal: Natal) -> str:
        stretch, question = self._verdict.stretch, self._question
        if not (isinstance(stretch, Window) and question.form == Form.WHEN and not question.spans):
            return ""
        if self._topic.aim not in _MILESTONES or self._topic.kind != Kind.EVENT or self._topic.is_settled:
            return ""
        key = "age_of_first" if self._verdict.names_two else "age"
        age = natal.age(stretch.start + (stretch.end - stretch.start) / 2)
        if self._topic.aim == Aim.MARRIAGE_AGE:
            pace = "early" if age < _USUAL_WEDDING[0] else "late" if age > _USUAL_WEDDING[1] else "usual"
            return word(f"aims.marriage_age.{pace}", age=age)
        return word(f"verdicts.any.{key}", age=age)

    def _todo(self) -> str:
        topic, voice = self._topic, self._voice
        is_particular = topic.aim in (Aim.DISPUTE, Aim.FALLING_OUT) or topic.way.is_trait
        if topic.matter == Matter.GENERAL and not is_particular and (not topic.aim or self._question.form != Form.WHEN):
            return voice.say_once(f"general.todo.{self._verdict.lean}")
        return voice.say_once(topic.key("todo")) or voice.say_once(f"{topic.matter}.asked.todo")

    def _grounds(self) -> Paragraphs:
        question, reasons, helping = self._question, self._reasons, self._helping
        natal, timed = self._judgement.matters[0].findings, self._verdict.reasons
        is_lifelong = not question.spans and (question.form == Form.OUTLOOK or not self._topic.way.months)
        is_lifelong = is_lifelong and question.form != Form.WHEN and not question.is_past
        why = [reasons.strongest(natal, helping=helping, lead="birth_chart")] if is_lifelong else []
        if (
            self._topic.aim == Aim.TURNAROUND
            and question.form == Form.WHEN
            and not (question.spans or question.is_past)
        ):
            present = min(self._judgement.periods, key=lambda period: period.start)
            why += [reasons.at_present(present)] if present != self._verdict.stretch else []
        why.append(self._activity())
        if len(reasons.given) < 2 or (question.form == Form.OUTLOOK and not is_lifelong and len(reasons.given) < 3):
            why.append(reasons.strongest(timed, helping=helping))
        if len(reasons.given) < 3 and not is_lifelong and not question.is_past:
            why.append(reasons.strongest(natal, helping=helping, lead="birth_chart"))
        if len(reasons.given) < 2:
            why.append(reasons.strongest((*timed, *natal), helping=helping))
        if question.is_past and len(reasons.given) < 3:
            why.append(reasons.theme(timed))
        first, second = (natal, timed) if is_lifelong else (timed, () if question.is_past else natal)
        return [why, [self._against(first) or self._against(second)], self._others()]

    def _activity(self) -> str:
        verdict, topic = self._verdict, self._topic
        stretch = verdict.window or verdict.stretch
        if isinstance(stretch, Window):
            return self._reasons.activity(stretch, stretch.reasons)
        if not stretch or topic.kind != Kind.EVENT or (topic.way.is_fixed and stretch.activity < LIVELY):
            return ""
        is_played_down = self._question.form == Form.OUTLOOK or verdict.lean == Lean.POOR
        if stretch.activity < (LIVELY if is_played_down else QUIET):
            self._reasons.hear_dates(stretch)
            quiet = "quiet_past" if self._question.is_past else "quiet"
            return self._voice.say(f"rules.sentence.{quiet}", span=dates_of(stretch), **topic.words)
        return self._reasons.activity(stretch, stretch.findings)

    def _against(self, findings: tuple[Finding, ...]) -> str:
        return self._reasons.strongest(
            findings, helping=not self._helping, lead="against" if self._helping else "in_favour"
        )

    def _others(self) -> list[str]:
        """The date that was not chosen, or another matter that was asked about."""
        question, judgement, topic = self._question, self._judgement, self._topic
        if question.form == Form.CHOICE and not judgement.is_tie:
            best, other = judgement.periods[:2]
            key = "quieter" if other.activity < best.activity and topic.kind == Kind.EVENT else "harder"
            return [self._voice.say(f"verdicts.any.{key}", other=dates_of(other), **topic.words)]
        said = []
        for period in self._other_matters() if question.form == Form.OUTLOOK else ():
            window = self._liveliest(period.matter)
            outlook = outlook_sentence(period, is_lively=window is not None)
            said.append(word("verdicts.any.as_for", area=word(f"{period.matter}.words.area"), outlook=outlook))
            said += (
                [word("verdicts.any.liveliest", best=dates_of(window))]
                if window and dates_of(window) != dates_of(period)
                else []
            )
        return said

    def _other_matters(self) -> list[PeriodJudgement]:
        return [period for period in self._judgement.periods if period.matter != self._topic.matter]

    def _liveliest(self, matter: Matter) -> Window | None:
        windows = (window for found in self._judgement.matters if found.matter == matter for window in found.windows)
        return next((window for window in windows if window.activity >= LIVELY), None)

    def _general_outlook(self) -> Paragraphs:
        reasons, timed, whole = self._reasons, self._verdict.reasons, dates_of(self._judgement.periods[0])
        areas = []
        lively = {each.matter: window for each in self._other_matters()[:2] if (window := self._liveliest(each.matter))}
        for matter, window in sorted(lively.items(), key=lambda each: each[1].start):
            span = dates_of(window)
            if self._question.is_past:
                areas.append(word(f"verdicts.stirred.{window.tone}", span=span, area=word(f"{matter}.words.area")))
            else:
                stirs = self._voice.say(f"{matter}.stirs.{window.tone}")
                areas.append(stirs if span == whole else word("verdicts.any.stirs", span=span, stirs=stirs))
        reasons.forget_dates()
        why = [reasons.strongest(timed, helping=self._helping) for _ in range(2)]
        against = self._against(timed)
        if len(reasons.given) < 3:
            why.append(reasons.theme(timed))
        if self._topic.aim == Aim.CHILDHOOD:
            return [[*why, against]]
        return [areas or [self._voice.say("general.stirs.nothing")], [*why, against]]
