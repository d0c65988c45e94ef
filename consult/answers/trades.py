"""Whether a named line of work or study suits the chart, and which of two suits it better."""

from consult.answers import names
from consult.answers.portraits import leading_planet
from consult.answers.topic import Topic
from consult.answers.verdicts import Lean, Verdict
from consult.answers.voice import paragraph, word
from consult.questions.question import PLANET_TERMS, Aim, Question
from jyotisha.astro.zodiac import BODIES
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.suiting import aptitude


def is_asked(question: Question) -> bool:
    return bool(question.planets) and question.aim in (Aim.FIELD, Aim.SUBJECT) and bool(question.options)


def verdict_on_trades(question: Question, topic: Topic, natal: Natal) -> tuple[Verdict, str]:
    """With the sentences that ground it."""
    factors = FACTORS[topic.matter]
    chart = horoscopes(natal, factors.divisions).own
    named = dict(zip(map(PLANET_TERMS.__getitem__, question.planets), map(names.quoted, question.options), strict=True))
    fits = {planet: aptitude(chart, planet, factors.house) for planet in named}
    best, *rest = sorted(fits, key=lambda planet: (fits[planet].points, fits[planet].strength.value), reverse=True)
    if rest:
        key = "prefer" if fits[best].points > fits[rest[0]].points else "leans"
        text = word(f"trades.{key}", chosen=named[best], other=named[rest[0]])
    else:
        text = word(f"trades.suits.{fits[best].tone}", trade=named[best])
    house, grounds = names.house(factors.house, topic.matter, chart.origin), []
    for planet in (best, *rest):
        fit, name = fits[planet], names.planet(planet)
        force = "strong" if fit.strength.is_strong else "weak" if fit.strength.is_weak else "even"
        tie = word(f"trades.tie.{fit.tie}", planet=name, house=house, lord=names.planet(chart.lord(factors.house)))
        grounds += [
            word("trades.ruler", trade=named[planet], planet=name),
            word("trades.ground", tie=tie, force=word(f"trades.force.{force}", planet=name)),
        ]
    if (leader := leading_planet(chart, factors.house)) not in named:
        grounds.append(word("trades.best_of_all", suits=word(f"nature.{topic.matter}.{BODIES[leader]}")))
    return Verdict(text, Lean.MIDDLING), paragraph(grounds)
