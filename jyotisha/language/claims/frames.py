"""Decides which chart a tie is about: the birth chart, a division, or the sky at some time."""

import re
from dataclasses import dataclass
from datetime import timedelta

from jyotisha.language.claims.dates import When
from jyotisha.language.claims.facts import NATAL, TRANSIT, TROPICAL
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.timing import (
    FUTURE,
    NOW,
    PAST,
    THEN,
    Timing,
    goes_on,
    is_only_dates,
    last_change,
    timing_of,
)
from jyotisha.language.claims.vocabulary import BIRTH

_TRAVELS = re.compile(
    r"行[经至进]|(?<![已曾])经过|[走穿路掠扫碾划驶]过|穿[行越]|游走|途经|运行|[移换][入至到进动]|换[座宫位]"
    r"|即将|将[会要]|将(?=[在于进走来移换转落照])"
    r"|\b(?:(?:mov|pass|travel|sweep|walk|go|journey|mak\w+ its way|work\w* its way|grind"
    r"|crawl)\w* (?:\w+ )?(?:through|over|across)|cross(?:es|ing)|travers\w+|will|about to|soon"
    r"|ingress\w*)\b"
)
_MAY_TRAVEL = re.compile(
    r"进入|走[进到入]|来到|[踏步转迈][入进]|[回退]到|退回|离开|正在|停留"
    r"|\b(?:enter|mov|arriv|return|leav|left|reach|visit|stay|remain|shift|through)"
)
_OWNED = re.compile(r"(?:[你您W]的?|[命盘][里中]的?|your |W's |W )(?:G的?|G )?$")
_PREFIX = re.compile(r"C(?:[里中]?的| )?(?:G的?|G )?$")
_SIDEREAL = re.compile("吠陀|印度|印占|恒星|这里|T|vedic|sidereal|jyotish|indian")
_DAYS_IN_A_SIGN = {"Saturn": 1100, "Rahu": 600, "Ketu": 600, "Jupiter": 420, "Mars": 200, "Moon": 7}


@dataclass(frozen=True)
class Frame:
    """Any one of `charts`. For a transit, all of `timings`."""

    charts: frozenset[str] = frozenset({NATAL})
    timings: tuple[Timing, ...] = ()

    def at_rest(self) -> "Frame":
        """For what no transit has, such as a lordship."""
        return Frame(self.charts - {TRANSIT} or frozenset({NATAL}))


AT_BIRTH = Frame()


def _chart(term: Term) -> str:
    return NATAL if term.value == BIRTH else str(term.value)


class Frames:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._outline = sentence, sentence.outline
        self._text = sentence.outline.text

    def prefix(self, at: int) -> str | None:
        """The chart in 行运木星 or "your natal Venus"."""
        match = _PREFIX.search(self._outline.lead_up(at)[-6:])
        return _chart(self._outline.find("C", at - len(match[0]))[0]) if match else None

    def _is_prefix(self, term: Term) -> bool:
        return (
            bool(re.match(r"(?:[里中]?的| )?(?:G的?|G )?[BLH]", self._text[term.at + 1 : term.at + 7]))
            and term.value != BIRTH
        )

    def _named(self, subject: int, at: int) -> Term | None:
        """The chart that the clause names for this place, or that an earlier clause set for the rest."""
        start, end = self._outline.clause(at)
        start = (
            min(start, subject)
            if subject >= 0
            and self._outline.clause(subject)[1] >= start - 1
            and not self._outline.find("HS", subject, start)
            else start
        )
        free = [
            term
            for term in self._outline.find("C", start, end)
            if not self._is_prefix(term) or self._text[term.at + 1 : term.at + 3].strip("的里中 ")[:1] == "H"
        ]
        free = [
            term
            for term in free
            if not (term.value == NATAL and self._is_prefix(term) and subject >= 0 and subject < term.at)
        ]
        after = [term for term in free if re.fullmatch(r" (?:in|of) (?:the |your )?|\(", self._text[at + 1 : term.at])]
        before = [term for term in free if term.at < at]
        if found := after or before[::-1] or free:
            return found[0]
        for term in reversed(self._outline.find("C", 0, start)):
            opens = not self._outline.find("BLHSR", self._outline.clause(term.at)[0], term.at)
            if ";" in self._text[term.at : start] or (
                term.value == TROPICAL and _SIDEREAL.search(self._text, term.at, end)
            ):
                break
            if (
                opens
                and not self._is_prefix(term)
                and (term.value != TRANSIT or not self._outline.find("BL", term.at, start))
            ):
                return term
        return None

    def of(
        self, subject: int, at: int, bodies: tuple[str, ...], carried: frozenset[str] | None, *, fixed: bool = False
    ) -> Frame:
        """`subject` is where the body was named, or -1. `carried` is what the last tie of the same body was about.

        A `fixed` tie, such as 第7宫的土星, is a transit only if it says so.
        """
        outline = self._outline
        start, end = outline.clause(at)
        own_clause = start <= subject <= end
        named = self._named(subject, at)
        prefix = self.prefix(subject) if subject >= 0 else None
        chart = (
            prefix if prefix and (own_clause or not named or named.at < subject) else _chart(named) if named else None
        )
        if prefix and named and subject < named.at and prefix != TRANSIT:
            chart = _chart(named)
        words = self._text[max(start, subject + 1) if subject < at else start : at]
        travels = _TRAVELS.search(words) and not fixed
        dated = [day for day in outline.find("D", start, end) if day.at not in self._sentence.taken]
        if (
            chart == NATAL
            and ((dated and named and named.at < start) or travels)
            and not (named and named.value == BIRTH)
        ):
            chart = None
        if chart:
            charts = {chart}
        elif fixed:
            timed = dated or NOW.search(self._text, start, at) or "C" in self._text
            charts = self._natal(at) | ({TRANSIT} if timed else set())
        else:
            charts = self._unnamed(subject, at, words, carried, bool(dated))
        timings = self._timings(at, words, bodies) if TRANSIT in charts else ()
        return Frame(frozenset(charts), timings)

    def _natal(self, at: int) -> set[str]:
        named = {_chart(term) for term in self._outline.find("C", 0, at)}
        return ({NATAL} | named | self._sentence.context.charts) - {TRANSIT}

    def _unnamed(self, subject: int, at: int, words: str, carried: frozenset[str] | None, dated: bool) -> set[str]:
        outline, text = self._outline, self._text
        start, end = outline.clause(at)
        clause = text[start:end]
        opening = outline.around(start - 2) if start > 1 else ""
        owned = subject >= 0 and (
            text[subject] == "L" or text[subject - 1 : subject] == "L" or bool(_OWNED.search(outline.lead_up(subject)))
        )
        natal, has_period = self._natal(at), bool(re.search("[PZ]", clause))
        after = outline.rest(at)
        timed_within = bool(
            ("D" in words and dated)
            or (text.isascii() and NOW.search(after[:16]))
            or (THEN.search(words) and "P" not in text)
            or NOW.search(words)
            or re.match(
                r"(?: [a-z]+){0,2} (?:right now|now|at the moment|(?:in|until|from|since|through) D|D)"
                r"|\)?\(?(?:直?到)?D",
                after,
            )
        )
        travels = bool(_TRAVELS.search(words) or ("从" in words and _TRAVELS.match(after.lstrip("里中上"))))
        if travels or (timed_within and not has_period):
            return {TRANSIT} | (natal if not travels and (owned or "D" in after) else set())
        lead_up = text[start:at]
        timed = (
            ("D" in lead_up and dated)
            or NOW.search(lead_up)
            or (
                is_only_dates(opening)
                and not any(day.at in self._sentence.taken for day in outline.find("D", 0, start))
            )
            or NOW.fullmatch(opening.strip().removeprefix("right "))
        )
        if timed and not has_period and not re.search("看|说|look|turn", lead_up) and opening.strip() != "now":
            return {TRANSIT} | (natal if owned and not _MAY_TRAVEL.search(words) else set())
        if self._dates_after(at):
            return {TRANSIT} | (natal if owned else set())
        if carried and carried != {NATAL} and not _MAY_TRAVEL.search(words):
            return set(carried)
        if carried == {TRANSIT}:
            return {TRANSIT}
        may_travel = timed or _MAY_TRAVEL.search(words) or dated or THEN.search(text, 0, at)
        in_sky = TRANSIT in self._sentence.context.charts or any(
            term.value == TRANSIT for term in outline.find("C", 0, at)
        )
        earlier = any(day.at not in self._sentence.taken for day in outline.find("D", 0, start)) or (
            NOW.search(text, 0, start) and "P" not in text
        )
        return natal | ({TRANSIT} if may_travel or (not owned and not carried and (in_sky or earlier)) else set())

    def _dates_after(self, at: int) -> list[Term]:
        """Those of the next clauses, if they only say when: 土星在双鱼座，直到2027年6月."""
        found: list[Term] = []
        for start, end in self._outline.clauses():
            if start > at:
                days = [day for day in self._outline.find("D", start, end) if day.at not in self._sentence.taken]
                opens_next = (
                    is_only_dates(self._text[start:end])
                    and self._text[end : end + 1] == ","
                    and not re.search("到|until", self._text[start:end][:8])
                )
                if days and goes_on(self._outline, days[0]) and not opens_next:
                    found += days
                elif "|" not in self._text:
                    break
        return found

    def _timings(self, at: int, words: str, bodies: tuple[str, ...]) -> tuple[Timing, ...]:
        outline, sentence, today = self._outline, self._sentence, self._sentence.people.facts.today
        start, end = outline.clause(at)
        change = (
            "end"
            if re.search(r"(?:从|\bfrom )(?:你的?|your |the )?$", words)
            and re.search("[HS]", outline.rest(at))
            and not re.search("照|aspect", outline.around(at))
            else last_change(re.split("[HS]", words)[-1])
        )
        later = [timing_of(outline, day, last_change(outline.around(day.at))) for day in self._dates_after(at)]
        if days := outline.find("D", start, end):
            before = [day for day in days if day.at < at]
            day = (
                before[-1]
                if before and len(days) > 1 and not self._text.isascii()
                else min(days, key=lambda day: abs(day.at - at))
            )
            return (
                Timing(day.value, "overlap") if day.at in sentence.taken else timing_of(outline, day, change),
                *later,
            )
        now = NOW.search(self._text, start, end)
        earlier = outline.find("D", 0, start)
        if earlier and not now and not NOW.search(self._text, earlier[-1].at, start):
            day = earlier[-1]
            if is_only_dates(outline.around(day.at)) and day.at not in sentence.taken:
                return (timing_of(outline, day, change).as_setting(outline.around(day.at)), *later)
            readings = tuple(when for each in earlier for when in each.value)
            if not re.search("之后|随后|然后|接着|\\b(?:then|after)", words) and not later:
                return (Timing(readings, "overlap", 31 * bool(change)),)
        if later or not today:
            return tuple(later)
        reach = timedelta(days=max(_DAYS_IN_A_SIGN.get(body, 60) for body in bodies or ("Saturn",)))
        lead_up = self._text[start:at]
        ahead = FUTURE.search(lead_up) or (change and not re.search("已|了|\\bha(?:s|ve)\\b", lead_up))
        behind = PAST.search(lead_up) or change == "end"
        present = When((today - reach * bool(behind), today + reach * bool(ahead)))
        spoken_of = () if now or NOW.search(self._text, 0, start) else sentence.context.dates
        if spoken_of and re.search("那|届时|\\bthen\\b|that", "".join(THEN.findall(self._text, 0, end))) and not ahead:
            return (Timing(spoken_of, "overlap"),)
        return (Timing((present, *spoken_of), "overlap"),)
