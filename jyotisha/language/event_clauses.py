"""A message cut between its dates, and whether words tell anything besides a date."""

import re
from itertools import pairwise

from jyotisha.language.event_dates.mentions import Mention, find_mentions
from jyotisha.language.event_dates.phrases import HEDGE, LEAD_IN, after, before, fold
from jyotisha.language.event_people import PERSON

_THEN = r"(?:再?后来|然后|之后|接着|随后|\b(?:and then|then|and later|later on|later|after that|afterwards)\b)"
# From the strongest boundary to the weakest. A cut falls at the end of the match.
_BOUNDARIES = [
    re.compile(r"[。!?;]+|(?<![; ][0-9])\.(?= )"),
    re.compile(rf",|(?<![0-9])、|(?={_THEN}|\b(?:and|but)\b)"),
    re.compile("(?<=[一-鿿]) "),
    # 工作是13年找的房子是17年买的
    re.compile("(?<=#)[^#]{0,2}的(?=[^#]{1,6}是$)"),
]
_NEXT_EVENT = re.compile(rf"(?<=[,。;.! ])(?<!and )(?<!since )(?<!back )(?={_THEN})")
_LONG_AGO = re.compile(r"(?:小时候|年轻时|以前|曾经|\bas a (?:kid|child)\b)[^,。;.#]{2,40}[,。;.]")
# Words in front of a date that belong to its event, not to the one before: 15年结婚我弟17年结婚.
_LEADING_WORDS = re.compile(
    rf"(?:我们|我|又|在|大概|大约|好像是?|到了|本来|原本|打算|计划|准备|差点|如果|要是|(?<=我){PERSON}|\b(?:in"
    rf"|on|around|the) ){{1,4}}$"
)
_ENDS_ON_A_DATE = re.compile("[^,。;]*#(?:吧|左右)?(?:[,。;. ]|$)")
_NOT_AN_EVENT = re.compile(
    "的事|来着|那一?[个段次年]|也就是|具体|(?:具体)?(?:几月份?|月份|哪天|日子)?(?:不记得|记不清|忘)了?(?![一-鿿])|"
    rf"{_THEN}|{HEDGE}|{LEAD_IN}|当时|不是|之?间|\b(?:and|but|i|we|was|when|so|not|between|sorry|mean)\b|[\W\d_时]"
)
_EDGE = re.compile(r"\A(?:[\s,，、;；。.]|(?:and|but)\b)+", re.IGNORECASE)


def mentions_date(text: str) -> bool:
    """Whether the words name a year, a month or the like, even one that cannot be placed yet."""
    return any(mention.first.anchor or mention.first.months for mention in find_mentions(fold(text)[0]))


def tells_only_a_date(text: str) -> bool:
    """Whether the words say when and nothing of what: 大概9月吧, "in 2015, I think"."""
    folded = fold(text)[0]
    mentions = find_mentions(folded)
    return bool(mentions) and not tells_something(without_dates(folded, mentions))


def split_events(text: str) -> list[str]:
    """Verbatim pieces of the text, in order, each telling one event with its date words."""
    folded, places = fold(text)
    mentions = find_mentions(folded)
    story = without_dates(folded, mentions)
    cuts = cuts_between_dates(story, mentions)
    # An event with no date of its own must not pass for part of its dated neighbour.
    cuts += [match.start() for match in _NEXT_EVENT.finditer(story)]
    cuts += [match.end() for match in _LONG_AGO.finditer(story)]
    cuts = sorted({*cuts, len(story)})
    starts = [start for start, end in pairwise(cuts) if tells_something(story[start:end])]
    # A piece that is only a date stays with the event before it, or at the outset with the one after.
    edges = [0, *(places[start] for start in starts[1:]), len(text)]
    pieces = (_EDGE.sub("", text[start:end]).rstrip(" \t\r\n\u3000,，、;；。.") for start, end in pairwise(edges))
    return [piece for piece in pieces if piece]


def cuts_between_dates(story: str, mentions: list[Mention]) -> list[int]:
    """Where the words of each date begin. `story` is folded text without its dates."""
    cuts = [0]
    for earlier, later in pairwise(mentions):
        cuts.append(_cut_between(story, cuts[-1], earlier, later))
    return cuts


def without_dates(text: str, mentions: list[Mention]) -> str:
    characters = list(text)
    for mention in mentions:
        characters[mention.start : mention.end] = "#" * (mention.end - mention.start)
    return "".join(characters)


def tells_something(words: str) -> bool:
    return bool(_NOT_AN_EVENT.sub("", words))


def _cut_between(story: str, start: int, earlier: Mention, later: Mention) -> int:
    """Where the event that began at `start` gives way to the one dated by `later`."""
    dated_last = tells_something(story[start : earlier.start])
    for boundary in _BOUNDARIES:
        cuts = [match.end() for match in boundary.finditer(story, earlier.end, later.start)]
        if cuts:
            ends_on_date = dated_last and not tells_something(story[earlier.end : cuts[0]])
            return cuts[0] if ends_on_date else cuts[-1]
    if dated_last and (_ENDS_ON_A_DATE.match(after(story, earlier.end)) or story[earlier.end : later.start].isascii()):
        return earlier.end
    leading = _LEADING_WORDS.search(before(story, later.start))
    return later.start - (len(leading[0]) if leading else 0)
