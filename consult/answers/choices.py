"""A choice between things other than dates. A chart knows no names, so it says which kind suits, and when to move."""

from dataclasses import replace

from consult.answers import names
from consult.answers.topic import Topic
from consult.answers.verdicts import LIVELY, TONE_POINTS, Lean, Verdict, whether
from consult.answers.voice import has, word
from consult.facts import wording
from consult.questions.question import Aim, Question
from jyotisha.judgement.engine import promise_of
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.results import Judgement

_CHANGES = (Aim.JOB_CHANGE, Aim.QUIT, Aim.BUSINESS, Aim.ABROAD, Aim.MOVE_CITY, Aim.MOVE_HOME, Aim.FURTHER_STUDY)
_EMPLOYMENT = (None, Aim.JOB_SEARCH, Aim.JOB_CHANGE, Aim.PUBLIC_POST, Aim.PROMOTION)


def verdict_on_options(question: Question, topic: Topic, judgement: Judgement, natal: Natal) -> tuple[Verdict, str]:
    """With the sentence that gives the ground of the preference, where that is not a finding of the matter."""
    timing = whether(question, topic, judgement)
    options = [names.quoted(option) for option in question.options]
    aims = [*question.option_aims, *[None] * len(options)][: len(options)]
    if has(key := f"choices.not_ours.{topic.aim}") or (
        topic.matter == Matter.HEALTH and (key := "choices.not_ours.health")
    ):
        return replace(timing, text=word(key), dates=[timing.text]), ""
    leaning = next((each for each in judgement.matters[0].findings if each.rule.startswith("leans_to_")), None)
    if (
        len(options) == 2
        and leaning
        and aims.count(Aim.BUSINESS) == 1
        and set(aims) - {Aim.BUSINESS} <= set(_EMPLOYMENT)
    ):
        chosen = aims.index(Aim.BUSINESS) ^ (leaning.rule == "leans_to_employment")
        text = word(f"choices.{leaning.rule}", chosen=options[chosen], other=options[1 - chosen])
        return replace(timing, text=text), word(f"choices.ground.{leaning.rule}")
    topics = [Topic.aiming_at(aim) for aim in aims]
    if len(options) == 2 and len({each.matter for each in topics if each}) == 2:
        return _between_matters(options, [each.matter for each in topics if each], timing, judgement, natal), ""
    if len(options) == 2 and None in aims and (change := next((aim for aim in aims if aim in _CHANGES), None)):
        go = aims.index(change)
        text = word(f"choices.change.{timing.lean}", go=options[go], stay=options[1 - go])
        return replace(timing, text=text), ""
    return _by_kind(options, topic, timing, natal)


def _between_matters(
    options: list[str], matters: list[Matter], timing: Verdict, judgement: Judgement, natal: Natal
) -> Verdict:
    periods = {period.matter: period for period in judgement.periods}
    scores = [
        TONE_POINTS[promise_of(natal, matter)[0]] + 1.5 * (matter in periods and periods[matter].activity >= LIVELY)
        for matter in matters
    ]
    best = int(scores[1] > scores[0])
    areas = {"area": word(f"{matters[best]}.words.area"), "other_area": word(f"{matters[1 - best]}.words.area")}
    key = "choices.even" if scores[0] == scores[1] else "choices.prefer"
    return replace(timing, text=word(key, chosen=options[best], other=options[1 - best], **areas), dates=[])


def _by_kind(options: list[str], topic: Topic, timing: Verdict, natal: Natal) -> tuple[Verdict, str]:
    matter = topic.matter if has(f"choices.suits.{topic.matter}.0") else Matter.GENERAL
    house = 4 if matter == Matter.RELOCATION else FACTORS[matter].house
    chart = horoscopes(natal, FACTORS[matter].divisions).own
    sign = chart.sign_of_house(house)
    # Temperament goes by a sign's element, and the appetite for change by its mode.
    suits = word(f"choices.suits.{matter}.{sign % (4 if has(f'choices.suits.{matter}.3') else 3)}")
    listed = wording.listed(options) if options else word("choices.these")
    ground = word("choices.ground.sign", house=names.house(house, matter, chart.origin), sign=names.sign(sign))
    verdict = replace(timing, text=word("choices.by_kind", options=listed, suits=suits), lean=Lean.MIDDLING)
    return verdict, ground
