"""Drops, whole, every sentence that states something the server did not."""

from jyotisha.language.guard.facts import Facts
from jyotisha.language.guard.percentages import take_percentages
from jyotisha.language.guard.times import stated_times
from jyotisha.language.guard.visible import visible_text
from jyotisha.language.sentences import Sieve, split_sentences


def admits(sentence: str, facts: Facts) -> bool:
    percentages, text = take_percentages(visible_text(sentence))
    known = {(moment,) for moment in facts.times} | facts.ranges
    return facts.percentages.issuperset(percentages) and all(readings & known for readings in stated_times(text))


class Gate(Sieve):
    """Gates a streamed reply. `facts` may be replaced between chunks, as tools supply more."""

    def __init__(self, facts: Facts) -> None:
        super().__init__(lambda sentence: admits(sentence, self.facts))
        self.facts = facts


def keep(text: str, facts: Facts) -> list[str]:
    """The surviving sentences, verbatim and trimmed."""
    return [piece.strip() for piece in split_sentences(text) if piece.strip() and admits(piece, facts)]
