"""The periods that a question asks about, apart from dates that are only its background."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import zip_longest

from consult.questions.date_words import DateWords, Days, Piece, shift
from consult.questions.words import Message, asks, has, is_put
from jyotisha.language import calendars
from jyotisha.problems import Problem

_JOINS = re.compile(r"[ 的]*|,? |,? (?:of|in|the) (?:the )?")
_RANGE = re.compile(r" ?(?:到|至|-+|~|to|through|thru|until|till) ?")
_UP_TO = re.compile(r"[之以]?前(?![后途景任夫妻男女往])")
_ONWARD = re.compile(r"[之以]?后(?![悔半])|开始|起(?![来色伏])")
_DONE = re.compile(
    r"了|刚|已经|一直|以来|没|又是|不顺|过(?![得吗不关])|\b(?:was|got|had|been|did|since|just|broke|left|lost|met|went|took|[a-z]{3,}ed)\b"
)
_BIRTH = re.compile(r"[^ ,]{0,10}?(?:出生|生的|生人|生日)|的(?:$|[ ,男女])|生(?![孩娃宝二小意活病个])")
_OPEN_END_YEARS = 5
_LONGEST_LIFE_YEARS = 110


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    days: Days
    is_age: bool


def mentions(text: str, born: date, today: date, near: date | None = None) -> list[Mention]:
    """Every period in folded text. One without a year takes that of the one before it, or of `near`."""
    found: list[Mention] = []
    pieces = _joined(text, DateWords(born, today))
    for (start, end, piece), following in zip_longest(pieces, pieces[1:]):
        # English puts a shared year last: June or September 2028.
        if following and piece.months and not piece.year and text[end : following[0]] in (" or ", " and ", " to "):
            piece = replace(piece, year=following[2].year)
        before = text[max(0, start - 8) : start]
        looks_back = before.endswith("last ") or (has("past", text) and not has("ahead", text))
        last = found[-1] if found else None
        gap = text[last.end : start] if last else ""
        is_range = bool(
            last and (_RANGE.fullmatch(gap) or (gap == " and " and text[: last.start].endswith("between ")))
        )
        anchor = last.days[0] if last and not last.is_age and (is_range or last.days[1] >= today) else near
        try:
            days = _resolve(piece, today + timedelta(31 * before.endswith("next ")), anchor, looks_back)
        except (Problem, ValueError):
            continue
        if piece.is_bare_weekday and last and days[0] < last.days[0]:
            days = (days[0] + timedelta(7), days[1] + timedelta(7))
        if last and is_range and last.days[0] <= days[1] and not re.search("choose|torn|decid", text):
            found[-1] = replace(last, end=end, days=(last.days[0], days[1]))
        elif days[0] <= days[1]:
            found.append(Mention(start, end, days, piece.is_age))
    return found


def asked_spans(message: Message, found: list[Mention], born: date, today: date, is_choice: bool) -> tuple[Days, ...]:
    text = message.text
    lived = [one for one in found if born < one.days[0] and one.days[1].year <= born.year + _LONGEST_LIFE_YEARS]
    wanted = [one for one in lived if not _is_background(one, message, today)]
    in_question = [one for one in wanted if asks(_clause(one, message))]
    chosen = wanted if is_choice else in_question or wanted
    spans = [one.days if is_choice else _bounded(one, text, today) for one in chosen]
    # 明年三月还是六月 names the year only to place the months.
    return tuple(dict.fromkeys(one for one in spans if not any(_holds(one, other) for other in spans)))


def stepped(spans: tuple[Days, ...], count: int, unit: str) -> tuple[Days, ...]:
    """The year, month, week or day that many after the last span."""
    start, end = spans[-1]
    first = shift(start, count, unit) if count < 0 else shift(end + timedelta(1), count - 1, unit)
    return ((first, shift(first, 1, unit) - timedelta(1)),)


def _holds(outer: Days, inner: Days) -> bool:
    return outer != inner and outer[0] <= inner[0] and inner[1] <= outer[1]


def _joined(text: str, date_words: DateWords) -> list[tuple[int, int, Piece]]:
    joined: list[tuple[int, int, Piece]] = []
    for start, end, piece in date_words.find(text):
        if joined and _JOINS.fullmatch(text[joined[-1][1] : start]):
            first, _, before = joined[-1]
            said = {name: value for name, value in vars(piece).items() if value}
            if not (before.days or piece.days or any(getattr(before, name) for name in said.keys() - {"is_lunar"})):
                joined[-1] = (first, end, replace(before, **said))
                continue
        joined.append((start, end, piece))
    return joined


def _resolve(piece: Piece, today: date, anchor: date | None, looks_back: bool) -> Days:
    if piece.days:
        return piece.days
    if piece.year:
        return _in_year(piece, piece.year)
    if piece.months:
        if anchor and anchor.year != today.year:
            return _in_year(piece, anchor.year)
        options = [_in_year(piece, today.year + step) for step in (-1, 0, 1)]
    elif piece.day:
        months = [anchor] if anchor else [shift(today, step, "month") for step in (-1, 0, 1)]
        options = [(month.replace(day=piece.day),) * 2 for month in months]
    else:
        raise ValueError(piece)
    if looks_back:
        return next((days for days in reversed(options) if days[0] <= today), options[0])
    # In the last days of December, 下半年 is next year's.
    is_half = piece.months and piece.months[1] - piece.months[0] >= 5
    return next((days for days in options if days[1] >= today + timedelta(15 if is_half else 0)), options[-1])


def _in_year(piece: Piece, year: int) -> Days:
    first, last = piece.months or (1, 12)
    if piece.solar_term:
        return (calendars.solar_term(year, piece.solar_term),) * 2
    month = calendars.lunar_month if piece.is_lunar else calendars.gregorian_month
    if piece.day:
        return (calendars.day_of(month(year, first), piece.day),) * 2
    return month(year, first).start, month(year + (last > 12 or last < first), (last - 1) % 12 + 1).end


def _clause(mention: Mention, message: Message) -> str:
    touched = [one[0] for one in message.clauses if one.start() < mention.end and mention.start < one.end()]
    return " ".join(touched).strip()


def _is_background(mention: Mention, message: Message, today: date) -> bool:
    text, (start, end) = message.text, mention.days
    clause, after = _clause(mention, message), text[mention.end :]
    if (_BIRTH.match(after) and end < today) or re.search(r"(?:born|since)(?: in| on)? $|生于$", text[: mention.start]):
        return True
    if re.match(r" ?[0-9一二三四五]{2,3}(?:岁|了|$|[ ,])|大[一二三四]|[研高][一二三]", after) and start <= today <= end:
        return True
    if mention.is_age and start <= today <= end and text.startswith("at ", mention.start):
        return True
    if mention.is_age and start <= today and is_put("too_late", text):
        return True
    if re.search("(?:一到|每[到逢个]?|every )$", text[: mention.start]):
        return True
    if mention.is_age and not re.match("那|这|的?时|[之以]?[前后]|左右", after):
        someone_elses = re.search("(?:[儿孩]子|女儿|娃|[爸妈他她大小])(?:今年|都|才|已经|我)?$", text[: mention.start])
        if someone_elses or after.startswith("了") or (start <= shift(today, 1, "year") and not asks(clause)):
            return True
    if re.match("以来|到现在|至今", after) or (
        start <= today and re.match("[^ ,]{0,4}(?<!有)没.[好上过成][ ,]", after)
    ):
        return True
    is_alone = len(clause) <= mention.end - mention.start + 2
    if is_alone or has("refers_back", after) or not asks(message.point):
        return False
    if end < today:
        return (has("ahead", after) and not has("past", after)) or not (asks(clause) or has("past", message.point))
    return not asks(clause) and bool(_DONE.search(clause)) and (start <= today or _just_gone(mention, text))


def _just_gone(mention: Mention, text: str) -> bool:
    """A bare month told in the past tense, which was taken for the coming one."""
    said = text[mention.start : mention.end]
    clause = re.split("[,.。 ](?![a-z])|[,.]", text[: mention.start])[-1] + text[mention.end : mention.end + 8]
    return not re.search("[明后下来]|next|tom|[0-9]{4}|年", said) and not re.search(
        "要|准备|打算|约|定|book|sched", clause
    )


def _bounded(mention: Mention, text: str, today: date) -> Days:
    """Reads "before" and "after"."""
    start, end = mention.days
    before, after = text[: mention.start], text[mention.end :]
    if start > today and (before.endswith("before ") or (mention.is_age and _UP_TO.match(after))):
        return today, start - timedelta(1)
    if end > today and (_UP_TO.match(after) or re.search(r"\bby (?:the )?$|现在到$", before)):
        return today, end
    if text.startswith(("before ", "by "), mention.start) and start > today:
        return today, start - timedelta(1)
    if _ONWARD.match(after) or before.endswith("after ") or text.startswith("after ", mention.start):
        unit = "year" if (end - start).days > 360 else "month"
        return start, shift(start, _OPEN_END_YEARS, unit) - timedelta(1)
    return mention.days
