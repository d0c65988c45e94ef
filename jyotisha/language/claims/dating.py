"""Reads when a period is said to run: by its own dates, by those before it, or by words such as "next"."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from jyotisha.language.claims.context import Actor, Stretch
from jyotisha.language.claims.dates import Days
from jyotisha.language.claims.lookup import Person
from jyotisha.language.claims.mentions import YEARS, Mention, stretches_of
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import PERSONAL, denies
from jyotisha.language.claims.timing import (
    CHANGE,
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

_BEING = re.compile(
    r"(?:走|处|在|行|经历|是|值|逢|入|属于|赶上|当令)[^,BD]{0,5}$"
    r"|\b(?:in|running|runs?|ran|under|through|during|within|inside)(?: [a-z']+){0,4} $"
)
_INSIDE = re.compile(r"^(?:的D|[里中内下])|期间|之[中内下]")
_CONTINUES = re.compile(
    r"[还仍都更]|正(?!式)|继续|覆盖|贯穿|带来|给|让|使|最|有利|当[令值家]|主导"
    r"|\b(?:still|continu|cover|bring|brought|giv|gave|favou?r|peak|mak|colou?r|support|dominat|ask|help"
    r"|active)"
)
_NEXT = re.compile(
    r"下一?[个步段轮次]|紧接|接着|随后|[之然]后(?:就?是|便?进入|迎来|转入)"
    r"|\b(?:next|followed by|after that|then comes)\b"
)
_PREVIOUS = re.compile(
    r"[上前]一[个步段轮]|上[个步]|刚刚?(?:结束|走完|告别)|\b(?:previous|just (?:left|finished|ended))\b"
)
_SOON = re.compile(r"即将|接下来|马上|快要|就要|很快|\b(?:about to|soon|upcoming|heading)\b")
_DONE = re.compile(
    r"已|早就|[束完去出别幕]了|\b(?:ended|left|finished|closed|(?:is|was) (?:\w+ )?over|behind you|out of)\b"
)
_WILL = re.compile(r"会|将|往往|通常|容易|\b(?:will|would|can|may|tends?|often|usually)\b")


class Dating:
    """When one mention is said to run."""

    def __init__(self, sentence: Sentence, mention: Mention, mentions: list[Mention]) -> None:
        self.sentence, self.outline, self.mention, self.mentions = sentence, sentence.outline, mention, mentions
        index, text = mentions.index(mention), sentence.outline.text
        self.earlier = mentions[index - 1] if index else None
        self.limit = mentions[index + 1].start if index + 1 < len(mentions) else len(text)
        self.start, self.end = (
            self.outline.clause(mention.start)[0],
            self.outline.clause(max(mention.start, mention.end - 1))[1],
        )
        self.before = text[max(self.start, self.earlier.end if self.earlier else 0) : mention.start]
        self.after = text[mention.end : min(self.end, self.limit)]
        self.is_in = bool(_BEING.search(self.before))
        follows = (
            None
            if (self.is_in and "D" not in self.after) or _INSIDE.search(self.after)
            else CHANGE.search(self.after[:28])
        )
        leaves = self.limit < self.end and re.search(r"从|\bfrom\b", self.before[-12:]) and "D" not in self.before[-6:]
        self.change = "end" if leaves else last_change(self.before[-24:]) or (follows and follows.lastgroup) or ""
        if re.match("的?[前后中][半期段]|的?最后", self.after) or re.search(
            r"(?:half|part|stretch|phase|years?) of (?:your |the )?$", self.before
        ):
            self.change, self.is_in = self.change if mention.stretch.saturn else "", True
        if re.search("(?:迎来|进入|开[启始])(?:了|一[个段])?(?:转机|高峰|机会|好运|突破|收获)", self.after):
            self.change, self.is_in = "", True

    def own_dates(self) -> Iterator[tuple[Term, Timing]]:
        mention, text = self.mention, self.outline.text
        for day in self.outline.find("D", self.start, self.end):
            nearest = min(
                self.mentions,
                key=lambda each: (
                    max(each.start - day.at, day.at - each.end + 0.5)
                    + 99 * (each.end <= self.start or each.start > self.end)
                ),
            )
            if nearest == mention:
                gap = text[mention.end : day.at] if day.at >= mention.end else text[day.at + 1 : mention.start]
                yield day, timing_of(self.outline, day, self.change, self._default(day, gap))
        for start, end in self.outline.clauses():
            if start >= self.end and end <= self.limit:
                days = self.outline.find("D", start, end)
                if not days and "|" in text:
                    continue
                if not (days and goes_on(self.outline, days[0])) or self._opens_next(end):
                    return
                default = "span" if any(when.last for when in days[0].value) else "during"
                if "|D|D|" in text.replace(" ", "") and default != "span":
                    default = "edge"
                yield from (
                    (
                        day,
                        timing_of(
                            self.outline,
                            day,
                            last_change(text[start:end])
                            or self.change * (start - self.end < 2 and "when" in text[start:end]),
                            default,
                        ),
                    )
                    for day in days
                )

    def _opens_next(self, end: int) -> bool:
        """Whether the clause of dates that ends here belongs to the words after it."""
        text = self.outline.text
        return (
            is_only_dates(self.outline.around(end - 1))
            and text[end : end + 1] == ","
            and bool(self.outline.find("BZ", end, self.outline.clause(end + 1)[1]))
            and "|" not in text
        )

    def _default(self, day: Term, gap: str) -> str:
        is_range = any(when.last for when in day.value)
        if gap.strip().startswith("("):
            return "span" if is_range else "during"
        if (
            (self.is_in and not (is_range and gap.strip() in ("是", "为")))
            or _INSIDE.search(self.after)
            or (self.mention.is_echo and not self.change and not is_range)
        ):
            return "during"
        if is_range:
            return "span"
        return (
            "during"
            if _CONTINUES.search(self.after) or re.match("的|'s", gap) or not self.after.strip(" .)")
            else "edge"
        )

    def inherited(self, taken: set[int]) -> Timing | None:
        """A date from an earlier clause of the sentence."""
        days = self.outline.find("D", 0, self.start)
        if not days or NOW.search(self.before + self.after) or (self.mention.is_echo and not self.change):
            return None
        day = days[-1]
        is_next_to = day.at not in taken and self.outline.clause(day.at)[1] >= self.start - 1
        is_setting = day.at not in taken and is_only_dates(self.outline.around(day.at).replace("C", ""))
        if is_setting and (is_next_to or self.change or self.is_in):
            return timing_of(self.outline, day, self.change, self._default(day, "")).as_setting(
                self.outline.around(day.at)
            )
        if is_next_to and self.change and not re.search("已|了$", self.before + self.after.strip("。")):
            return Timing(day.value, self.change, 45)
        if (
            not (self.change or self.is_in or is_next_to)
            or _NEXT.search(self.before)
            or (day.at in taken and FUTURE.search(self.before))
        ):
            return None
        if day.at in taken and not self.change and not THEN.search(self.before):
            return None
        return Timing(tuple(when for each in days for when in each.value), "overlap", 31 * bool(self.change))

    def holds_undated(self, stretches: list[Days], person: Person, today: date) -> bool:
        words = self.before + "P" + self.after
        context, drift = self.sentence.context, person.facts.drift

        def between(first: float, last: float, role: str = "during") -> bool:
            days = (today + timedelta(days=365 * years) for years in (first, last))
            return Timing.between(next(days), next(days), role).fits(stretches, drift)

        running, then = between(0, 0), Timing(context.dates, "overlap").fits(stretches, drift)
        opening = self.outline.text[max(0, self.start - 14) : self.start]
        now = NOW.search(words) or (NOW.search(opening) and not self.earlier)
        personal = now or PERSONAL.search(self.outline.text, 0, self.end) or "W" in words
        if any(term.value == BIRTH for term in self.outline.find("C", self.start - 6, self.end)) and person.facts.born:
            return Timing.between(person.facts.born, person.facts.born).fits(stretches, drift)
        if (
            denies(self.before)
            or re.search("没有?关系|无关|不相干", self.after)
            or (self.change and denies(self.after[: self.after.find("D")][:12]))
        ):
            not_then = bool(context.dates) and not then
            return (
                running
                if self.change == "end"
                else not running
                or not_then
                or not personal
                or not (self.is_in or self.change or self.mention.stretch.saturn)
            )
        if THEN.search(words) and context.dates and not now:
            return (
                then
                or (running and "那" not in words)
                or (bool(_NEXT.search(words) or self.change) and between(0, 120))
            )
        if _NEXT.search(self.before[-16:]) and not self.mention.stretch.saturn:
            return self._follows(stretches, person, today, 0) or then
        if _PREVIOUS.search(self.before[-16:]) and not self.mention.stretch.saturn:
            return self._follows(stretches, person, today, 1)
        if self.change == "end":
            if (_DONE.search(words) and personal) or re.search("已|ended", words):
                return between(-120, 0, "end") and not (running and not between(-0.1, 0, "end"))
            return running or then or not (now or _SOON.search(words))
        if _SOON.search(words):
            follows = not self.mention.stretch.saturn and self._follows(stretches, person, today, 0)
            return follows or between(0, 2, "start") or then or (running and "接下来" in words)
        if PAST.search(self.before) or re.search(
            "[时候样比]|相比|\\b(?:than|unlike)\\b", self.after[:3] + self.before[-8:]
        ):
            return between(-120, 0) or then or not personal
        if FUTURE.search(words) or (re.search("[为给]$|for (?:your |the )?$", self.before) and not self.is_in):
            return between(0, 120) or then or not personal
        if now and (self.is_in or self.change or len(NOW.sub("", self.before).strip()) < 12):
            return running
        claimed = (
            personal
            and (self.is_in or self.change or re.search("你(?!的)", self.before))
            and not _WILL.search(self.after)
        )
        return (
            running
            or then
            or not (claimed or re.match("正在(?:进行|运行)| is (?:running|active|under ?way)", self.after))
        )

    def _follows(self, stretches: list[Days], person: Person, today: date, side: int) -> bool:
        """Whether it starts (side 0) where the running or last named period ends, or ends (1) where that started."""
        level = self.mention.stretch.lords[-1][0]
        anchors = stretches_of(Stretch(((level, Actor(tuple(YEARS))),)), person)
        anchors = [days for days in anchors if Timing.between(today, today).fits([days], person.facts.drift)]
        if named := self.earlier.stretch if self.earlier else self.sentence.context.stretch:
            anchors += stretches_of(named, person)
        edges = {days[1 - side] for days in anchors}
        return any(days[side] in edges for days in stretches)
