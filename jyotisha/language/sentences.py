"""Cuts a streamed reply into sentences, and leaves some out without spoiling the Markdown around them.

A piece owns the whitespace and list marker *before* it, so it can be released the moment that it ends. Only the
whitespace at the very end of a text makes a piece with no sentence in it.
"""

import re
from collections.abc import Callable

_LINE_BREAKS = "\n\r\u2028\u2029"
_CHINESE_STOPS = "。｡！？"
_STOPS = _CHINESE_STOPS + ".．!?…"
_CLOSERS = "”’」』）)】》]"
_PAIRED = "*_`~\"'"
_LOOK_AROUND = 24

_HAN = re.compile("[\u3400-\u9fff]")
_LIST_NUMBER = re.compile(r"[\s>#*_-]*\d{1,2}[.．]")
_NEVER_LAST = re.compile(r"(?<![a-z.])(?:dr|mrs?|ms|prof|st|mt|e\.g|i\.e|eg|ie|vs|cf|approx|ca|viz|incl|esp)\.$", re.I)
_OFTEN_LAST = re.compile(
    r"(?:(?<![a-z.])(?:[ap]\. ?m|etc|(?-i:No)|fig|ch|vol|deg|mins?|hrs?|yrs?|asc|est|jr|sr|inc|ltd|co|dept|univ"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.|\.\.|…|[!?]\W+)[*_`]*$",
    re.I,
)
_SELDOM_LAST = re.compile(r"(?:(?<![\w'’°])[A-HJ-Za-z]|\b(?:[A-Za-z]{1,2}\.)+[A-Za-z]{1,2})\.$")
_WHOLE_WORD = re.compile(r"(?:[a-z]{3}|[0-9%])[.!?]$")
_ZONE_OR_DAY = re.compile(r"[A-Z]{3,4}|Beijing|China|India|Eastern|Pacific|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")
_OPENING_WORD = re.compile(
    "The|This|That|These|Those|There|Then|It|Its|I|We|You|Your|My|Our|He|She|They|A|An|And|But|So|If|In|On|At|"
    "What|When|Which|Where|How|Why|Do|Does|Did|Is|Was|Can|Could|Tell|Let|Please|Now|One"
)
_QUESTION = re.compile(rf"(?:[?？][!！]*|[吗嗎][。.]?)[\s{re.escape(_CLOSERS + _PAIRED)}]*$")
_LAYOUT = re.compile(r"(\s*)((?:(?:[-*+]|\d{1,2}[.)]|#{1,6}) +|> *){0,4})(.*)", re.S)


class SentenceSplitter:
    """Reads one character at a time, so that the pieces cannot depend on how the text was chunked."""

    def __init__(self) -> None:
        self._piece: list[str] = []
        self._text_start: int | None = None
        self._end: int | None = None  # Where the piece ends, unless what follows shows that it goes on.
        self._open = dict.fromkeys(_PAIRED, 0)
        self._opening = False
        self._previous = "\n"
        self._starts_line = True
        self._done: list[str] = []

    def feed(self, chunk: str) -> list[str]:
        for character in chunk:
            self._read(character)
        done, self._done = self._done, []
        return done

    def close(self) -> list[str]:
        self._settle("\n")
        if self._piece:
            self._cut(len(self._piece))
        return self.feed("")

    def _read(self, character: str) -> None:
        if self._end == len(self._piece) and (character in _STOPS + _CLOSERS or self._open.get(character)):
            self._end += 1
        else:
            self._settle(character)
        if character in _LINE_BREAKS:
            if self._text_start is not None:
                self._cut(len(self._piece))
            self._starts_line = True
            self._open = dict.fromkeys(_PAIRED, 0)
        elif self._text_start is None and not character.isspace():
            self._text_start = len(self._piece)
        self._piece.append(character)
        self._pair(character)
        if character in _STOPS and self._end is None and self._may_stop():
            self._end = len(self._piece)

    def _pair(self, character: str) -> None:
        """Count open emphasis and quotes: the ** after a full stop may close this sentence or open the next."""
        previous, self._previous = self._previous, character
        if character in _PAIRED:
            if character != previous or character == '"':
                self._opening = previous.isspace() or not self._open[character]
            is_apostrophe = character == "'" and previous.isascii() and previous.isalnum()
            self._open[character] = max(0, self._open[character] + (1 if self._opening and not is_apostrophe else -1))
        elif character.isspace() and previous in _PAIRED and self._opening:
            self._open[previous] = 0

    def _may_stop(self) -> bool:
        start = self._text_start or 0
        if not self._starts_line:
            return True
        is_table_row = self._piece[start] == "|"
        return not is_table_row and not _LIST_NUMBER.fullmatch("".join(self._piece[start : start + _LOOK_AROUND]))

    def _settle(self, character: str) -> None:
        if self._end is None:
            return
        before = "".join(self._piece[max(0, self._end - _LOOK_AROUND) : self._end])
        after = "".join(self._piece[self._end :]) + character
        ends = _ends_sentence(before, after)
        if ends or (ends is None and len(after) > _LOOK_AROUND):
            self._cut(self._end)
        elif ends is not None:
            self._end = None

    def _cut(self, end: int) -> None:
        self._done.append("".join(self._piece[:end]))
        self._piece = self._piece[end:]
        self._text_start = next((at for at, character in enumerate(self._piece) if not character.isspace()), None)
        self._end = None
        self._starts_line = False


def _ends_sentence(before: str, after: str) -> bool | None:
    """Whether the stop that ends `before` ends a sentence; None until enough of what follows has arrived."""
    stopped = before.rstrip(_CLOSERS + _PAIRED)
    if stopped.endswith(tuple(_CHINESE_STOPS)) or _HAN.match(stopped.rstrip("!?")[-1:]):
        return stopped == before or after not in "，,、；;的"
    if _NEVER_LAST.search(before):
        return False
    abbreviated = _OFTEN_LAST.search(before) or _SELDOM_LAST.search(before)
    if not after[0].isspace():
        return not abbreviated and bool(_HAN.match(after) or (after.isupper() and _WHOLE_WORD.search(before)))
    if not abbreviated or (after[-1] in _LINE_BREAKS and after.isspace()):
        return True
    following = after.lstrip().lstrip(_PAIRED + "“")
    word = re.match("[A-Za-z]*", following)[0]  # type: ignore[index]
    if word == following:
        return None
    if _OFTEN_LAST.search(before):
        return word[:1].isupper() and not _ZONE_OR_DAY.fullmatch(word)
    return bool(_OPENING_WORD.fullmatch(word)) and following[len(word)] != "."


def split_sentences(text: str) -> list[str]:
    splitter = SentenceSplitter()
    return splitter.feed(text) + splitter.close()


def is_question(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence.rstrip()[-_LOOK_AROUND:]))


class Sieve:
    """Streams the sentences that `wanted` accepts, handing a dropped one's line break, marker and bold to the next."""

    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self.judged = 0
        self.dropped = 0
        self._wanted = wanted
        self._splitter = SentenceSplitter()
        self._shown_any = False
        self._owed: tuple[str, str] | None = None  # The gap and list marker in front of what was just dropped.
        self._bold_written = False
        self._bold_shown = False

    def feed(self, chunk: str) -> str:
        return "".join(map(self._sift, self._splitter.feed(chunk)))

    def close(self) -> str:
        return "".join(map(self._sift, self._splitter.close()))

    def _sift(self, piece: str) -> str:
        gap, marker, body = _LAYOUT.fullmatch(piece).groups()  # type: ignore[union-attr]
        if not marker + body:
            return "" if self._owed else piece
        began_bold = self._bold_written and "\n" not in gap
        self._bold_written = began_bold != bool(body.count("**") % 2)
        if self._owed:
            gap, marker = self._inherit(gap, marker, *self._owed)
        self.judged += 1
        if not self._wanted(piece):
            return self._drop(gap, marker)
        if self._owed and not self._shown_any:
            gap = ""
        reopened = "**" if began_bold and not self._bold_shown else ""
        self._owed, self._shown_any, self._bold_shown = None, True, self._bold_written
        return gap + marker + reopened + body

    def _drop(self, gap: str, marker: str) -> str:
        self.dropped += 1
        self._owed = gap, marker
        if self._bold_shown and not self._bold_written:
            self._bold_shown = False
            return "**"
        return ""

    @staticmethod
    def _inherit(gap: str, marker: str, owed_gap: str, owed_marker: str) -> tuple[str, str]:
        if "\n" not in gap:
            return owed_gap or gap, owed_marker or marker
        return "\n" * (min(owed_gap.count("\n"), 2) - gap.count("\n")) + gap, marker


def drop_sentences(text: str, unwanted: Callable[[str], bool]) -> str:
    sieve = Sieve(lambda sentence: not unwanted(sentence))
    return sieve.feed(text) + sieve.close()
