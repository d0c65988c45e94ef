"""A choice between things other than dates. A chart knows no names, so it says which kind suits, and when to move."""

from dataclasses import replace

from consult.answers import names
from consult.answers.readings import Paragraphs, bold
from consult.answers.reasons import Reasons
from consult.answers.topic import Topic
from consult.answers.verdicts import LIVELY, TONE_POINTS, Lean, Verdict, dates_of, outlook_sentence, whether
from consult.answers.voice import Voice, has, paragraph, word
from consult.facts import wording
from consult.questions.question import Aim, Form, Question
from jyotisha.judgement.engine import promise_of
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement, Window

_CHANGES = (
    Aim.JOB_CHANGE,
    Aim.QUIT,
    Aim.BUSINESS,
    Aim.ABROAD,
    Aim.MOVE_CITY,
    Aim.MOVE_HOME,
    Aim.FURTHER_STUDY,
    Aim.BUY,
    Aim.SELL,
)
_OPPOSITES = {"career.0": "career.1", "career.1": "career.0", "career.2": "career.1"}
_EMPLOYMENT = (None, Aim.JOB_SEARCH, Aim.JOB_CHANGE, Aim.PUBLIC_POST, Aim.PROMOTION)


def declined(question: Question, topic: Topic) -> list[str]:
    """Whether to leave a marriage, or which treatment to take, is not for a chart. Empty for any other question."""
    subject = topic.matter if topic.matter == Matter.HEALTH else topic.aim
    if question.form != Form.CHOICE or len(question.spans) > 1 or not has(f"choices.not_ours.{subject}"):
        return []
    return [word(f"choices.not_ours.{subject}"), word(f"choices.todo.{subject}")]


def verdict_on_options(question: Question, topic: Topic, judgement: Judgement, natal: Natal) -> tuple[Verdict, str]:
    """With the sentence that gives the ground of the preference. That is empty when the timing decides."""
    timing = whether(question, topic, judgement)
    options = [names.quoted(option) for option in question.options]
    aims = [*question.option_aims, *[None] * len(options)][: len(options)]
    if len(options) != 2:
        return _by_kind(question, topic, timing, natal)
    leaning = next((each.rule for each in judgement.matters[0].findings if each.rule.startswith("leans_to_")), None)
    if leaning and aims.count(Aim.BUSINESS) == 1 and set(aims) - {Aim.BUSINESS} <= set(_EMPLOYMENT):
        chosen = aims.index(Aim.BUSINESS) ^ (leaning == "leans_to_employment")
        return _untimed(word(f"choices.{leaning}", chosen=options[chosen]), timing), word(f"choices.ground.{leaning}")
    matters = [each.matter for each in map(Topic.aiming_at, aims) if each]
    if len(set(matters)) == 2:
        return _between_matters(options, matters, judgement, natal)
    homes, promise = _cued(question, "home"), judgement.matters[0].promise
    if topic.matter == Matter.RELOCATION and len(homes) == 1:
        home = question.options.index(homes[0])
        text = word(f"choices.home.{promise}", home=options[home], away=options[1 - home])
        return _untimed(text, timing), word("choices.ground.home")
    # In 买大的还是小的 the second side shares the first one's verb, and is no staying put.
    shares_its_verb = all(option.endswith("的") for option in question.options)
    if None in aims and not shares_its_verb and (change := next((aim for aim in aims if aim in _CHANGES), None)):
        go = aims.index(change)
        return replace(timing, text=word(f"choices.change.{timing.lean}", go=options[go], stay=options[1 - go])), ""
    return _by_kind(question, topic, timing, natal)


def _cued(question: Question, kind: str) -> list[str]:
    cues = word(f"choices.cues.{kind}").split("/") if has(f"choices.cues.{kind}") else []
    return [option for option in question.options if any(cue in option.casefold() for cue in cues)]


def _untimed(text: str, timing: Verdict) -> Verdict:
    dates = [word("choices.timing", best=dates_of(timing.stretch))] if isinstance(timing.stretch, Window) else []
    return Verdict(text, Lean.MIDDLING, timing.stretch if dates else None, dates)


def _between_matters(
    options: list[str], matters: list[Matter], judgement: Judgement, natal: Natal
) -> tuple[Verdict, str]:
    periods = {period.matter: period for period in judgement.periods}
    promises = [promise_of(natal, matter)[0] for matter in matters]
    lively = [periods[matter].activity >= LIVELY for matter in matters]
    scores = [
        TONE_POINTS[promise] + TONE_POINTS[periods[matter].tone] / 2 + 1.5 * is_lively
        for matter, promise, is_lively in zip(matters, promises, lively, strict=True)
    ]
    best = int(scores[1] > scores[0])
    areas = {"area": word(f"{matters[best]}.words.area"), "other_area": word(f"{matters[1 - best]}.words.area")}
    key = "choices.even" if scores[0] == scores[1] else "choices.prefer"
    grounds = [
        word(
            "verdicts.any.and_now",
            promise=word(f"{matters[side]}.promise.{promises[side]}"),
            verdict=outlook_sentence(periods[matters[side]], is_lively=lively[side]),
        )
        for side in (best, 1 - best)
    ]
    return Verdict(word(key, chosen=options[best], other=options[1 - best], **areas), Lean.MIDDLING), paragraph(grounds)


def _by_kind(question: Question, topic: Topic, timing: Verdict, natal: Natal) -> tuple[Verdict, str]:
    matter = topic.matter if has(f"choices.suits.{topic.matter}.0") else Matter.GENERAL
    house = 4 if matter == Matter.RELOCATION else FACTORS[matter].house
    chart = horoscopes(natal, FACTORS[matter].divisions).own
    sign = chart.sign_of_house(house)
    # Temperament goes by a sign's element, and the appetite for change by its mode.
    kind = f"{matter}.{sign % (4 if has(f'choices.suits.{matter}.3') else 3)}"
    suits = word(f"choices.suits.{kind}")
    fitting = _cued(question, kind)
    if (
        not fitting
        and kind in _OPPOSITES
        and len(question.options) == 2
        and (unfit := _cued(question, _OPPOSITES[kind]))
    ):
        fitting = [option for option in question.options if option not in unfit]
    if len(fitting) == 1:
        text = word("choices.of_that_kind", chosen=names.quoted(fitting[0]), suits=suits)
    else:
        listed = wording.listed(map(names.quoted, question.options)) if question.options else ""
        text = word("choices.by_kind" if listed else "choices.unnamed", options=listed, suits=suits)
    ground = word("choices.ground.sign", house=names.house(house, matter, chart.origin), sign=names.sign(sign))
    return _untimed(text, timing), ground


def choice(
    topic: Topic, judgement: Judgement, verdict: Verdict, ground: str, reasons: Reasons, voice: Voice
) -> Paragraphs:
    findings = judgement.matters[0].findings
    todo = f"choices.todo.{'trade' if topic.aim in (Aim.FIELD, Aim.SUBJECT) else topic.matter}"
    return [
        [bold(verdict.text), ground],
        [
            reasons.strongest(findings, helping=True, lead="birth_chart"),
            reasons.strongest(findings, helping=False, lead="take_care"),
        ],
        [*verdict.dates, voice.say_once(todo) or voice.say_once("choices.todo.general")],
    ]
