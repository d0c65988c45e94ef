"""Checks what a sentence says about a chart against what the engine knows of it."""

from jyotisha.language.claims.checking import ties_hold
from jyotisha.language.claims.context import Context
from jyotisha.language.claims.facts import ChartFacts, Period, Placement
from jyotisha.language.claims.lookup import People
from jyotisha.language.claims.mentions import find_mentions
from jyotisha.language.claims.outline import Outline
from jyotisha.language.claims.periods import check_periods
from jyotisha.language.claims.reader import MOST_TERMS, Reader, charts_named, read_ties, sentence_holds
from jyotisha.language.claims.sentence import Sentence

__all__ = [
    "ChartFacts",
    "Outline",
    "Period",
    "Placement",
    "Reader",
    "charts_named",
    "claims_hold",
    "periods_hold",
    "placements_hold",
]


def claims_hold(outline: Outline, facts: ChartFacts, discussed: frozenset[str]) -> bool:
    """One sentence by itself. A placement that names no chart is natal, or in one of the charts being `discussed`."""
    return sentence_holds(Sentence(outline, People(facts), Context(charts=discussed)))


def periods_hold(outline: Outline, facts: ChartFacts) -> bool:
    sentence = Sentence(outline, People(facts), Context())
    return len(outline.terms) <= MOST_TERMS and check_periods(sentence, find_mentions(sentence))


def placements_hold(outline: Outline, facts: ChartFacts, discussed: frozenset[str]) -> bool:
    if len(outline.terms) > MOST_TERMS:
        return False
    sentence = Sentence(outline, People(facts), Context(charts=discussed))
    mentions = find_mentions(sentence)
    check_periods(sentence, mentions)
    return ties_hold(sentence, read_ties(sentence, mentions).ties)
