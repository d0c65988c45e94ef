"""Drops, whole, every sentence that states something the server did not."""

import re
from functools import lru_cache

from jyotisha.language.claims import Reader
from jyotisha.language.guard import everyday
from jyotisha.language.guard.double_hours import double_hours_hold
from jyotisha.language.guard.facts import Facts
from jyotisha.language.guard.percentages import take_percentages
from jyotisha.language.guard.shifts import shifts_hold
from jyotisha.language.guard.times import Reading, stated_times
from jyotisha.language.numerals import ENGLISH_NUMBER
from jyotisha.language.sentences import Sieve, split_sentences
from jyotisha.language.visible import visible_text

_MAY_HAVE_FIGURE = re.compile(
    f"[0-9%点时成分刻午趴巴度率]|cent|pc|hour|minute|noon|mid|half|quarter|hundred|{ENGLISH_NUMBER}|钟头"
)
_LEANS = re.compile(
    r"(?:[-+>] ?|[0-9]{1,2}[.)] ?)?(?:因此|所以|因而|于是|正因|也正因|由此|可见|难怪|换句话说|换言之"
    r"|也就是说|如此一来|这样一来"
    r"|这[也就正便都]?(?:意味|说明|表[示明]|代表|让|使|给|带|会|往往|通常|是一?[个种]|是为什么"
    r"|是.{0,12}的原因|解释|暗示|预示)|这(?:个|种|样的|一)(?:位置|配置|组合|格局|落点|相位|安排)"
    r"|(?:so|therefore|thus|hence|as a result|because of (?:this|that)|in other words|no wonder|which means"
    r"|that(?:'s| is) why|this is why"
    r"|(?:this|that) (?:\w+ly |often |also )?(?:means|suggests|shows|gives|makes|brings|points|explains"
    r"|indicates|tends|is an?|placement|position|combination|aspect|yoga))\b)"
)


@lru_cache(maxsize=64)
def _own_figures(asked: str) -> tuple[frozenset[float], frozenset[Reading]]:
    percentages, text = take_percentages(visible_text(asked))
    return frozenset(percentages), frozenset(reading for readings in stated_times(text) for reading in readings)


def _figures_hold(text: str, facts: Facts) -> bool:
    if facts.is_reading and not _MAY_HAVE_FIGURE.search(text):
        return True
    known: set[Reading] = {(moment,) for moment in facts.times} | facts.ranges
    shares, routine, share = facts.percentages, False, False
    if facts.is_reading:
        text = everyday.without_idioms(text)
        own_shares, own_times = _own_figures(facts.asked)
        shares |= own_shares
        known |= own_times if own_times and everyday.may_repeat(text) else set()
        routine, share = everyday.is_routine(text), everyday.is_share(text)
    percentages, rest = take_percentages(text)
    return (
        (share or shares.issuperset(percentages))
        and (routine or all(readings & known for readings in stated_times(rest)))
        and double_hours_hold(rest, facts)
        and (facts.chart is None or shifts_hold(rest, facts))
    )


class Gate(Sieve):
    """Gates a streamed reply. `facts` may be replaced between chunks, as tools supply more."""

    def __init__(self, facts: Facts) -> None:
        super().__init__(self.admits)
        self.facts = facts
        self._reader: Reader | None = None
        self._dropped_last = False

    def admits(self, sentence: str) -> bool:
        """Judge the reply's next sentence, which may go on about what an earlier one named."""
        text = visible_text(sentence)
        holds = self._claims_hold(text) and _figures_hold(text, self.facts)
        leans = self._dropped_last and self.facts.is_reading and _LEANS.match(text)
        self._dropped_last = not holds or bool(leans)
        return not self._dropped_last

    def _claims_hold(self, text: str) -> bool:
        if self.facts.chart is None:
            return True
        self._reader = self._reader or Reader(self.facts.chart, self.facts.asked)
        self._reader.facts = self.facts.chart
        return self._reader.holds(text)


def admits(sentence: str, facts: Facts) -> bool:
    """Judge a sentence by itself. For the sentences of one text, use one `Gate`."""
    return Gate(facts).admits(sentence)


def keep(text: str, facts: Facts) -> list[str]:
    """The surviving sentences, verbatim and trimmed."""
    return list(filter(Gate(facts).admits, filter(None, map(str.strip, split_sentences(text)))))
