"""Follows a reply sentence by sentence, and says of each whether the chart bears it out."""

import re
from dataclasses import replace

from jyotisha.language.claims import tables
from jyotisha.language.claims.births import births_hold
from jyotisha.language.claims.checking import ties_hold
from jyotisha.language.claims.context import Actor, Context, Stretch
from jyotisha.language.claims.counts import counts_hold
from jyotisha.language.claims.cues import LISTING, SIGNIFIES
from jyotisha.language.claims.facts import NATAL, TRANSIT, ChartFacts
from jyotisha.language.claims.lookup import People
from jyotisha.language.claims.mentions import Mention, find_mentions, stretches_of
from jyotisha.language.claims.outline import Outline, Term
from jyotisha.language.claims.periods import check_periods
from jyotisha.language.claims.phrases import origins
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import asks_in_general
from jyotisha.language.claims.timing import last_change, timing_of
from jyotisha.language.claims.tying import find_ties
from jyotisha.language.claims.vocabulary import BIRTH
from jyotisha.language.claims.walk import Walk
from jyotisha.language.claims.yogas import yogas_hold
from jyotisha.language.visible import visible_text

# No honest sentence has more, and the limit keeps the cost of one bounded.
MOST_TERMS = 60
_DATES_KEPT = 8
_CHANGES_SIGN = re.compile(r"换[座宫位]|换星座|changes? signs?|ingress")


def charts_named(outline: Outline) -> frozenset[str]:
    return frozenset(NATAL if term.value == BIRTH else term.value for term in outline.find("C"))


def read_ties(sentence: Sentence, mentions: list[Mention]) -> Walk:
    text = sentence.outline.text
    # In 大运主星木星落在第1宫 the planet itself is the subject.
    lords = (each for each in mentions if text[each.start : each.start + 1] != "P")
    return find_ties(
        sentence, {term.at for each in lords for term in sentence.outline.find("BL", each.start, each.end)}
    )


def _dated_bodies_hold(sentence: Sentence, walk: Walk) -> bool:
    """A body tied to nothing but a date, as in 32岁起木星当家, has to rule a period then, or change sign."""
    outline = sentence.outline
    for subject in walk.subjects:
        if subject.is_tied or subject.is_loose or subject.at < 0 or not sentence.stance.asserts(subject.at):
            continue
        clause = outline.around(subject.at)
        days = [day for day in outline.find("D", *outline.clause(subject.at)) if day.at not in sentence.taken]
        moves = _CHANGES_SIGN.search(clause)
        if not days or (
            not moves and (re.search("[CPZ]", clause) or SIGNIFIES.search(clause) or LISTING.search(clause))
        ):
            continue
        timing, person = timing_of(outline, days[0], "start" if moves else last_change(clause)), sentence.people.user
        if not moves and any(when.vague or (when.whole[1] - when.whole[0]).days < 27 for when in timing.readings):
            continue
        for actor in (group[0] for group in subject.groups if group):
            if moves:
                stays = (
                    person.stays(body, {sign}, when.whole)
                    for body in person.bodies(actor)
                    for when in timing.readings
                    for sign in range(12)
                )
                holds = timing.fits([stay for each in stays for stay in each])
            else:
                holds = timing.fits(stretches_of(Stretch(((0, actor),)), person), person.facts.drift)
            if not holds:
                return False
    return True


def sentence_holds(sentence: Sentence) -> bool:
    """Also leaves in the sentence's context what the next one may lean on."""
    if len(sentence.outline.terms) > MOST_TERMS:
        return False
    carried = sentence.owners.latest
    mentions = find_mentions(sentence)
    periods = check_periods(sentence, mentions)
    sentence.owners.latest = carried
    walk = read_ties(sentence, mentions)
    holds = (
        periods
        and ties_hold(sentence, walk.ties)
        and _dated_bodies_hold(sentence, walk)
        and yogas_hold(sentence)
        and counts_hold(sentence, sentence.context.place)
        and births_hold(sentence)
    )
    _remember(sentence, walk, mentions, holds)
    return holds


def _from_before(term: Term | None) -> Term | None:
    return term and replace(term, at=-1)


def _remember(sentence: Sentence, walk: Walk, mentions: list[Mention], holds: bool) -> None:
    context, outline = sentence.context, sentence.outline
    if groups := [group for subject in walk.subjects for group in subject.groups if group]:
        context.subjects = list(dict.fromkeys(groups))[-4:]
        context.in_transit = all(subject.charts == {TRANSIT} for subject in walk.subjects)
    if outline.find("BLHS"):
        context.topic = (
            _from_before(walk.topic)
            if walk.topic and walk.topic.at >= 0 and walk.topic.kind == "H" and walk.topic_is_latest
            else None
        )
    context.place = _from_before(walk.place)
    context.origin = next((Actor(term.value) for term in origins(outline) if term.kind == "B"), context.origin)
    named = charts_named(outline)
    context.charts = named if NATAL in named else context.charts | named
    context.owners = sentence.owners.latest
    if mentions or outline.find("BLHS"):
        context.stretch = mentions[-1].stretch if mentions else None
    if holds:
        context.dates = (*context.dates, *(when for day in outline.find("D") for when in day.value))[-_DATES_KEPT:]


class Reader:
    """`asked` is the user's message, whose planets and dates a reply may take up without naming them."""

    def __init__(self, facts: ChartFacts, asked: str = "") -> None:
        self._people = People(facts)
        self._header: list[str] = []
        self._last_row: list[str] = []
        self._context = Context(asked=visible_text(asked))
        question = self._outline(self._context.asked[-300:])
        if len(question.terms) <= MOST_TERMS:
            sentence = Sentence(question, self._people, self._context)
            _remember(sentence, read_ties(sentence, []), [], holds=True)
        self._context.lesson = asks_in_general(question)
        self._context.owners, self._asked_charts = Context().owners, self._context.charts

    @property
    def facts(self) -> ChartFacts:
        return self._people.facts

    @facts.setter
    def facts(self, facts: ChartFacts) -> None:
        if facts is not self._people.facts:
            self._people = People(facts)
            self._context.owners = Context().owners

    def _outline(self, text: str) -> Outline:
        names = [visible_text(name) for name in self._people.others]
        return Outline(text, self.facts.today, born=self.facts.born, years=self._context.years, names=names)

    def holds(self, text: str) -> bool:
        """`text` is the next sentence as `visible_text` gives it."""
        if text.startswith("#"):
            self._context.charts, self._context.origin = self._asked_charts, None
        if not text.startswith("|"):
            self._header = []
        elif tables.is_rule(text):
            self._header = self._last_row
            return True
        else:
            self._last_row = tables.cells(text)
            text = tables.worded_row(text, self._header, tuple(map(visible_text, self._people.others)))
            self._context.subjects, self._context.topic, self._context.stretch = [], None, None
        return sentence_holds(Sentence(self._outline(text), self._people, self._context))
