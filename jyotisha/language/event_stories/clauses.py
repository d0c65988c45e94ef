"""A message cut into clauses, each with the date that is its own."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import pairwise

from jyotisha.language.event_clauses import cuts_between_dates, tells_something
from jyotisha.language.event_dates.mentions import Mention
from jyotisha.language.event_dates.parts import SEVERAL_DATES
from jyotisha.language.event_people import PERSON
from jyotisha.language.event_stories.terms import Term

# Terms in one clause, and clauses that a date may reach. Both keep the work linear.
_MOST_TERMS = _FURTHEST = 8

_PAUSE = re.compile(r"[,。!?;、:…()]+|\.+(?![0-9])|(?<=[一-鿿]) (?=[^a-z])|(?<=#) (?=[一-鿿]{1,8}#)| - ")
_SENTENCE_END = re.compile(r"[。!?;.]\W*$")
# These move to another time, so no date reaches across them.
_ELSEWHEN = (
    "再?后来|(?<![#])(?:在?[那这此]?之[前后]|以[前后])|此[前后]|从前|早[年些先前]|曾经?|小时候|年轻时|另外"
    "|还有(?!了)|中间|期间|现在(?![的这])|如今|目前|[0-9]{2}年"
    "|(?<![#0-9])[一两二三四五六七八九十几半1-9]个?[年月]多?(?=[就才便])|没多久|没过多久|不久|有一[年次回]"
    "|前[几些两][年]"
    r"|\b(?:later|earlier|before|after(?:wards)?|previously|eventually|since|once|as a (?:kid|child|teen\w*)"
    r"|at (?:some|one) point|years ago|now|also)\b"
)
_SHIFT = re.compile(
    f"{_ELSEWHEN}|[^#不难通超错经度]过(?![了年来去得程的])|[几两三四多]次|[几两三四]份|[两三]个(?:孩|娃)"
    f"|的时候|\\b(?:'d|'ve|had been|have)\\b"
)
_NEW_CLAUSE = re.compile(f"(?={_ELSEWHEN})")
_NEXT_EVENT = re.compile(
    r"然后|接着|随后|结果|但是?|可是|不过|终于|最[后终]|于是|所以|(?<=了)[又再还]|还(?=.{1,3}过)|也(?=.{1,3}过)"
    r"| (?=(?:and|but|so|then|when|while|because|which|i|we) )"
)
_RELATIVE_TO = re.compile("了?[之以]?[前后](?![夫妻任男女来悔])(?!的?#)")
# 2019年是最难的一年 dates everything that its sentence goes on to tell.
_ABOUT_THE_YEAR = re.compile(
    "#.{0,12}(?:一年|倒霉|难熬|不顺|太难|很难|大事|件事|很多事|不少事|转折|变化|变故|双喜)|# (?:was"
    "|has been) (?!when)|year"
)
_COMPLETED = re.compile("(?<![到为除])了|[^#]过|[^#]的$|[a-z]")
_POINTS_BACK = re.compile(r" ?(?:那|这|应该|好像|大概|时间|就)*是|.*#的事| ?(?:that|it|this|which) was")
_MAYBE = re.compile(r"可能|也许|或|还是|好像|要么|要不|\b(?:or|maybe|perhaps|possibly)\b")
CORRECTS = re.compile(
    "不对|[说记写打搞弄填输][错反混]|错了|[更纠]正|改[成为到一]|口误|应该是"
    r"|\b(?:sorry|oops|i meant?|actually|correction|mistake|typo|wrong|should be|change)\b"
)


@dataclass
class Clause:
    start: int
    end: int
    words: str
    sentence: int
    terms: list[Term]
    mention: Mention | None
    """The date written in the clause."""
    date: Mention | None = None
    """The date of what the clause tells, which may be written in a neighbour."""
    passes_date_on: bool = False

    @property
    def tells(self) -> bool:
        return bool(self.terms) or tells_something(_MAYBE.sub("", CORRECTS.sub("", self.words)))

    @property
    def is_elsewhen(self) -> bool:
        return bool(_SHIFT.search(self.words))


def read_clauses(story: str, mentions: list[Mention], terms: list[Term]) -> list[Clause]:
    """`story` is folded text with its dates masked."""
    clauses: list[Clause] = []
    sentence = 0
    term_at, mention_at = {term.start: term for term in terms}, {mention.start: mention for mention in mentions}
    for start, end in pairwise(_cuts(story, mentions, terms)):
        words = story[start:end]
        inside = [term_at[place] for place in range(start, end) if place in term_at][:_MOST_TERMS]
        mention = next((mention_at[place] for place in range(start, end) if place in mention_at), None)
        if stripped := words.rstrip(",。!?;、:…(). -"):
            clauses.append(Clause(start, start + len(stripped), stripped, sentence, inside, mention, mention))
        sentence += bool(_SENTENCE_END.search(words))
    for index, clause in enumerate(clauses):
        if clause.mention and not _date_the_event_before(clauses, index):
            _date_what_follows(clauses, index)
    return clauses


def _cuts(story: str, mentions: list[Mention], terms: list[Term]) -> list[int]:
    cuts = sorted(
        {*cuts_between_dates(story, mentions), *(match.end() for match in _PAUSE.finditer(story)), len(story)}
    )

    def since_last_cut(place: int) -> int:
        return cuts[max(bisect_left(cuts, place) - 1, 0)]

    after_terms = {match.end() for term in terms if (match := _RELATIVE_TO.match(story, term.end))}
    for place in sorted({*after_terms, *(match.start() for match in _NEW_CLAUSE.finditer(story))}):
        is_inside_one = not after_terms.isdisjoint(range(place + 1, place + 4))
        if not is_inside_one and tells_something(re.sub(PERSON, "", story[since_last_cut(place) : place][-40:])):
            cuts.insert(bisect_left(cuts, place), place)
    starts = [term.start for term in terms]
    for match in _NEXT_EVENT.finditer(story):
        if bisect_left(starts, since_last_cut(match.start())) < bisect_left(starts, match.start()):
            cuts.insert(bisect_left(cuts, match.start()), match.start())
    return sorted(set(cuts) - {place for term in terms for place in range(term.start + 1, term.end)})


def _date_the_event_before(clauses: list[Clause], index: int) -> bool:
    """As in 我离过婚，是2019年的事 and 2015年结婚，不对，是2016年."""
    clause, earlier = clauses[index], range(index - 1, max(index - 5, -1), -1)
    place = next((place for place in earlier if clauses[place].tells), None)
    if clause.tells or place is None or not clause.mention:
        return False
    event, following = clauses[place], clauses[index + 1 : index + 3]
    dated = next((place for place in earlier if clauses[place].terms or clauses[place].mention), place)
    if clauses[dated].date:
        return _date_again(clauses[dated], clauses[dated + 1 : index + 1], following)
    has_own_event = following and following[0].terms and not following[0].mention
    alternates = len(following) == 2 and following[1].mention and not following[1].tells
    if (
        has_own_event
        and following[0].sentence == clause.sentence
        and not (alternates or _POINTS_BACK.match(clause.words))
    ):
        return False
    if not event.terms and any(each.terms and not each.date for each in clauses[max(place - 1, 0) : place]):
        event = clauses[place - 1]
    elif not event.terms and has_own_event:
        return False
    event.date, clause.passes_date_on = clause.mention, True
    return True


def _date_again(event: Clause, since: list[Clause], following: list[Clause]) -> bool:
    """A second date for an event corrects the first, or else puts it in doubt: 2015年结婚，也可能是2016年."""
    clause = since[-1]
    leads_on = (
        following and following[0].tells and not following[0].mention and following[0].sentence == clause.sentence
    )
    if not (event.date and clause.mention) or clause.mention.origin not in ("calendar", "century", "today", "landmark"):
        return False
    if any(CORRECTS.search(each.words) for each in since) and not (leads_on and following[0].terms):
        event.date = clause.mention
    elif _MAYBE.search(clause.words) and not leads_on:
        event.date = replace(event.date, first=replace(event.date.first, doubt=SEVERAL_DATES))
    else:
        return False
    clause.passes_date_on = True
    return True


def _date_what_follows(clauses: list[Clause], index: int) -> None:
    """A date reaches on until an event takes it, the sentence ends, or the words move to another time."""
    source = previous = clauses[index]
    covers_sentence = not source.terms and bool(_ABOUT_THE_YEAR.search(source.words))
    is_free = not source.tells
    for clause in clauses[index + 1 : index + _FURTHEST]:
        if clause.mention:
            # In 2015年我25岁结婚 the age only confirms the year.
            if not (is_free and clause.mention.is_age and source.date and not source.date.is_age):
                return
            clause.mention = None
        is_taken = previous.terms or (previous.tells and _COMPLETED.search(previous.words) and not is_free)
        if clause.sentence != source.sentence and (not is_free or previous.tells):
            return
        if clause.is_elsewhen and not (is_free and not _NEW_CLAUSE.search(clause.words)):
            return
        if is_taken and not (covers_sentence or _is_at_the_same_time(previous, clause)):
            return
        clause.date = source.date
        source.passes_date_on = source.passes_date_on or (not source.terms and (bool(clause.terms) or not source.tells))
        is_free = is_free and not clause.terms and not (clause.tells and _COMPLETED.search(clause.words))
        previous = clause


def _is_at_the_same_time(one: Clause, other: Clause) -> bool:
    if re.match("同时|当时|紧接着|顺便|当场|随即", other.words):
        return True
    if one.end == other.start and one.words.endswith("后"):
        follows_graduation = one.terms and one.terms[-1].kind == "graduated"
        is_next_step = follows_graduation and all(term.domain in ("career", "relocation") for term in other.terms)
        return bool(is_next_step or re.match("就|便|马上|立[刻马]|直接", other.words))
    # In English a date at the front covers both halves: "in 2020 I was laid off and my girlfriend left me".
    leads = one.terms and not (one.mention and one.mention.start > one.terms[0].start)
    return bool(leads and re.match(" ?(?:and|so) (?!then)", other.words))
