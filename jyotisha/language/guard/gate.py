"""Drops, whole, every sentence that states something the server did not."""

from jyotisha.language.claims import Outline, charts_named, claims_hold
from jyotisha.language.guard.double_hours import double_hours_hold
from jyotisha.language.guard.facts import Facts
from jyotisha.language.guard.percentages import take_percentages
from jyotisha.language.guard.times import stated_times
from jyotisha.language.guard.visible import visible_text
from jyotisha.language.sentences import Sieve, split_sentences


def _figures_hold(text: str, facts: Facts) -> bool:
    percentages, text = take_percentages(text)
    known = {(moment,) for moment in facts.times} | facts.ranges
    return (
        facts.percentages.issuperset(percentages)
        and all(readings & known for readings in stated_times(text))
        and double_hours_hold(text, facts)
    )


class Gate(Sieve):
    """Gates a streamed reply. `facts` may be replaced between chunks, as tools supply more."""

    def __init__(self, facts: Facts) -> None:
        super().__init__(self.admits)
        self.facts = facts
        self._discussed: frozenset[str] = frozenset()

    def admits(self, sentence: str) -> bool:
        """Judge the reply's next sentence, which may go on about a chart that an earlier one named."""
        text = visible_text(sentence)
        if self.facts.chart is None:
            return _figures_hold(text, self.facts)
        outline, discussed = Outline(text, self.facts.chart.today), self._discussed
        self._discussed = charts_named(outline) | (frozenset() if text.startswith("#") else discussed)
        return _figures_hold(text, self.facts) and claims_hold(outline, self.facts.chart, discussed)


def admits(sentence: str, facts: Facts) -> bool:
    """Judge a sentence by itself. For the sentences of one text, use one `Gate`."""
    return Gate(facts).admits(sentence)


def keep(text: str, facts: Facts) -> list[str]:
    """The surviving sentences, verbatim and trimmed."""
    return list(filter(Gate(facts).admits, filter(None, map(str.strip, split_sentences(text)))))
