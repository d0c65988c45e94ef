"""Clauses read in order, so that a subject or a supposition carries on from one to the next."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from jyotisha.language.event_clauses import without_dates
from jyotisha.language.event_dates.mentions import Mention, find_mentions
from jyotisha.language.event_dates.phrases import HEDGE, fold
from jyotisha.language.event_people import PERSON, Who, people_in, subject_of, taken_along
from jyotisha.language.event_stories import moods
from jyotisha.language.event_stories.clauses import Clause, read_clauses
from jyotisha.language.event_stories.terms import LISTS, Term, find_terms

_ONLY_A_CHILD = re.compile(f"(?:我们?|家|的|[大小])*{LISTS['child']}(?:{HEDGE})*#+(?:{HEDGE})*")
_NAMED_AFTER = re.compile(f"的(?:人?是)?(?:{PERSON})+")
_FOR_THE_SAKE_OF = re.compile(r"为了?.{0,4}$|\bfor $")
_COUNTED_FROM = re.compile("(?:了?[之以]?[后前])?的?#")
_OF_ONESELF = re.compile(f" ?(?:我(?!们?家?的?{PERSON})|i )(?!.*[陪带送])")
_A_THING = re.compile(
    r"(?:公司|单位|办公室|学校|店|厂|手机|电脑|车子)#*[被也给]?$|\b(?:company|office|firm|phone|car) $"
)
_NAME = re.compile(
    r"(?<!in )(?<!In )\b(?!Then|Also|Later|First|Just|And|But|So|It|That|This|Never|\w+ly)[A-Z][a-z]+ (?:got|had) "
)
# These tell the last event again without naming it: 最近一次是2022年.
_ONCE_MORE = re.compile(
    "(?:最近|最后|上|第.|另|还有)的?那?一?[次回].{0,3}#|#[又再][换搬做生离结分跳辞][了过]?一?[次个回份]?(?![一-鿿])"
    r"|\b(?:most recently|(?:and|then) again|(?:did|doing) it|last time)\b"
)
_LEAD = 40
_RECALLED = 12
# These happened even if nothing came of them.
_STAND_ANYWAY = ("exam", "engaged", "started", "pregnancy", "started_business")
_SHARED_WITH_A_PARTNER = ("started", "engaged", "separated", "bought_home", "pregnancy", "child_born", "child_loss")


class Standing(Enum):
    OWN = auto()
    ANOTHERS = auto()
    UNREAL = auto()
    """A plan, near miss, supposition, denial, question or lasting state, or the speaker's own birth."""


@dataclass(frozen=True)
class Telling:
    """One event that the table of terms names, or a clause that names none and has no domain."""

    start: int
    end: int
    words: str
    domain: str
    kind: str
    standing: Standing
    date: Mention | None
    date_words: str
    sentence: int
    is_aside: bool = False
    """It only sets the scene, says more of the event before it, or says when another happened."""
    counts_from: str = ""
    """The kind of event from which its date is counted, as in 毕业两年后."""


@lru_cache(maxsize=32)
def read_tellings(text: str) -> tuple[Telling, ...]:
    folded, places = fold(text)
    mentions = find_mentions(folded)
    story = without_dates(folded, mentions)
    reader = _Reader(text, places)
    for clause in read_clauses(story, mentions, find_terms(story)):
        reader.read(clause)
    return tuple(reader.tellings)


class _Reader:
    def __init__(self, text: str, places: list[int]) -> None:
        self.text, self.places = text, places
        self.tellings: list[Telling] = []
        self.sentence = 0
        self.subject = Who.SELF
        self.subject_leads = False
        self.last_named = Who.PARTNER
        self.is_supposing = self.is_intending = False

    def read(self, clause: Clause) -> None:
        if clause.sentence != self.sentence or moods.turns(clause.words):
            self.is_supposing = self.is_intending = False
        if clause.sentence != self.sentence:
            self.sentence, self.subject_leads = clause.sentence, False
        self.is_supposing |= moods.supposes(clause.words)
        self.is_intending &= not re.search("了|#.*的$|[a-z]", clause.words)
        terms, counts_from = _events_in(clause)
        last = next((each for each in reversed(self.tellings[-3:]) if each.domain), None)
        if last and clause.mention and not terms and _ONCE_MORE.search(clause.words):
            terms = [Term(clause.end, clause.end, last.domain, last.kind)]
        if not clause.mention and (not terms or moods.denies(clause.words, "")) and moods.takes_back(clause.words):
            self._take_back(clause)
        elif not (terms or clause.mention) and moods.is_a_visit(clause.words) and self.tellings:
            went = self.tellings[-1]
            if went.domain == "relocation" and re.search("[去来回]", went.words) and "搬" not in went.words:
                self._take_back(clause)
        edges = [clause.start, *(term.end for term in terms)]
        for term, since in zip(terms, edges, strict=False):
            self._add(clause, term, since, counts_from)
        if not terms:
            self._add(clause, Term(clause.end, clause.end, "", ""), clause.start, counts_from)
        self.is_intending |= bool(clause.mention) and moods.intends(clause.words)
        named = [who for who, _, _ in people_in(clause.words) if who not in (Who.SELF, Who.PRONOUN)]
        self.last_named = named[-1] if named else self.last_named

    def _add(self, clause: Clause, term: Term, since: int, counts_from: str) -> None:
        lead = clause.words[max(since, term.start - _LEAD) - clause.start : term.start - clause.start]
        tail = clause.words[term.end - clause.start :]
        who = self._subject(clause, term, lead, tail)
        domain, kind = term.domain, term.kind
        is_own = who == Who.SELF or (who == Who.PARTNER and kind in _SHARED_WITH_A_PARTNER)
        is_own |= (who, kind) in ((Who.FORMER_PARTNER, "separated"), (Who.CHILD, "child_loss"), (Who.CHILD, "birth"))
        is_real = not (self.is_supposing or self.is_intending or moods.asks(clause.words))
        is_real &= not moods.denies(self._mood_lead(clause, term), tail)
        if kind == "birth":
            # With nobody named, a birth is the speaker's own, unless a pregnancy led up to it.
            was_expected = bool(self.tellings) and self.tellings[-1].domain == "children" and "我是" not in lead
            is_real &= who != Who.SELF or was_expected
            kind, is_own = "child_born", is_own or (who == Who.PARTNER and was_expected)
        if kind == "death":
            is_real &= who != Who.SELF
            domain, kind, is_own = ("children", "child_loss", True) if who == Who.CHILD else (domain, kind, False)
        if is_own and who == Who.CHILD:
            self.subject_leads = False
        standing = Standing.UNREAL if not is_real else Standing.OWN if is_own else Standing.ANOTHERS
        start, end = self.places[clause.start], self.places[clause.end]
        date = clause.date
        date_words = self.text[self.places[date.start] : self.places[date.end]].strip() if date else ""
        words = self.text[start:end].strip()
        telling = Telling(start, end, words, domain, kind, standing, date, date_words, clause.sentence)
        is_aside = self._is_aside(clause, telling, tail)
        self.tellings.append(replace(telling, is_aside=is_aside, counts_from=counts_from))

    def _mood_lead(self, clause: Clause, term: Term) -> str:
        """The clause up to the event, without the events before it, whose own words may hold a 没."""
        lead = list(clause.words[: term.start - clause.start])
        for other in clause.terms:
            if other.end <= term.start:
                lead[other.start - clause.start : other.end - clause.start] = "_" * (other.end - other.start)
        return "".join(lead)[-_LEAD:]

    def _subject(self, clause: Clause, term: Term, lead: str, tail: str) -> Who:
        named = subject_of(lead)
        if not term.domain and _OF_ONESELF.match(lead):
            named = Who.SELF  # 我从小就不是聪明的孩子
        if after := _NAMED_AFTER.match(tail):
            named = subject_of(after[0])
        if term.kind == "bought_home" and re.search("[给帮替]", lead) and "陪" not in lead:
            named = subject_of(re.split("[给帮替]", lead)[0])
        if term.domain in ("health", "education"):
            named = taken_along(lead) or named
        if term.domain in ("relocation", "health") and _A_THING.search(lead):
            named = Who.OTHER
        if not named and _NAME.search(self.text, self.places[clause.start], self.places[term.start] + len("got ")):
            named = Who.OTHER
        if named == Who.PRONOUN:
            named = self.last_named
        if named:
            self.subject = named
            self.subject_leads = "#" in lead and subject_of(lead.partition("#")[0]) is not None
        elif not self._subject_carries_on(clause, term):
            self.subject = Who.SELF
        return self.subject

    def _subject_carries_on(self, clause: Clause, term: Term) -> bool:
        """In 我弟15年结婚，17年生了孩子 it does. In 2016年我爸住院，2018年结婚 the speaker is back."""
        last = next((telling for telling in reversed(self.tellings[-_RECALLED:]) if telling.domain), None)
        if last is None or last.sentence != clause.sentence:
            return bool(self.tellings) and self.tellings[-1].sentence == clause.sentence and not self.tellings[-1].date
        if last.kind == "death" or (last.standing == Standing.OWN and self.tellings[-1] is last):
            return last.domain == term.domain == "children" and term.kind == "birth"
        is_related = last.domain == term.domain or (last.domain, term.domain) == ("relationship", "children")
        return self.subject_leads or is_related or not clause.mention

    def _is_aside(self, clause: Clause, telling: Telling, tail: str) -> bool:
        if not telling.domain:
            return clause.passes_date_on or not clause.tells
        if not clause.date and re.match("了?(?:[之以]?[前后]|的?时候?$|那会)", tail):
            return True
        last = next((each for each in reversed(self.tellings[-_RECALLED:]) if each.domain and not each.is_aside), None)
        if not last or (last.domain, last.standing) != (telling.domain, telling.standing):
            return False
        says_more = not clause.date and not clause.is_elsewhen and last.sentence == clause.sentence and last.date
        return bool(says_more or last.start == telling.start or (clause.date and last.date is clause.date))

    def _take_back(self, clause: Clause) -> None:
        for index in range(len(self.tellings) - 1, max(len(self.tellings) - 4, -1), -1):
            telling = self.tellings[index]
            if telling.domain or telling.date:
                if telling.kind not in _STAND_ANYWAY or re.search("虚惊|乌龙|误诊|false|不是我|not me", clause.words):
                    self.tellings[index] = replace(telling, standing=Standing.UNREAL)
                return


def _events_in(clause: Clause) -> tuple[list[Term], str]:
    """The clause's events, and the kind of any that only says when: 毕业那年认识了我老公."""
    if _ONLY_A_CHILD.fullmatch(clause.words):
        return [Term(clause.end, clause.end, "children", "birth")], ""
    terms, counts_from = [], ""
    is_counted = clause.mention is not None and clause.mention.origin == "previous"
    for term in clause.terms:
        if is_counted and _COUNTED_FROM.match(clause.words, term.end - clause.start) and term is not clause.terms[-1]:
            counts_from = "child_born" if term.kind == "birth" else term.kind
        elif not (_FOR_THE_SAKE_OF.search(clause.words, 0, term.start - clause.start) and len(clause.terms) > 1):
            terms.append(term)
    return terms, counts_from
