"""What a message tells of people: someone else's birth, and the user's own life."""

import re

from consult.questions.question import TypedBirth
from consult.questions.spans import Mention
from consult.questions.words import Message, asks, found, has, words
from jyotisha.judgement.life import Gender, Life, Occupation, Status

_CLOCK = re.compile(
    r"(?:凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里|半夜)? ?"
    r"(?:[0-9]{1,2}:[0-9]{2}(?: ?[ap]m)?|[0-9]{1,2} ?[ap]m|[子丑寅卯辰巳午未申酉戌亥]时"
    r"|[0-9一二两三四五六七八九十]{1,3}[点时](?:半|[0-9零一二三四五十][0-9一二三四五六七八九十]{0,2}分?)?)"
)
_BIRTHPLACE = re.compile(
    r"(?:出生地点?[:是]?|出?生[在于])([一-鿿]{2,10})|[ ,在]([一-鿿]{2,10}?)(?:出生|生的|人(?![一-鿿]))"
    r"|\bin ([a-z]{3,}(?: [a-z]{3,})?)"
)
# Suppositions, and clauses about someone else.
_NOT_OF_ONESELF = re.compile(
    r"(?:如果|假如|要是|未来|将来|以后的|[他她]|对方|我的?(?:[哥姐弟妹爸妈]|朋友|闺蜜))[^ ,。]*|\bif [^,.]*"
)


def typed_birth(message: Message, dates: list[Mention], is_match: bool) -> TypedBirth | None:
    """`dates` are the past dates in the message, other than the user's own birthday."""
    text = message.text
    cues, clock = found("person", text), _CLOCK.search(text)
    full = [one for one in dates if not one.is_age and re.search("[0-9]{2}|[九〇零]", text[one.start : one.end])]
    full = [one for one in full if not re.search(r"(?:我是?|本人|\bi was born(?: on| in)?) ?$", text[: one.start])]
    days = [one for one in full if one.days[0] == one.days[1]]
    is_anothers = "named" in cues or "other" in cues
    is_background = has("mine", message.point.replace("我的", "")) and "named" in cues and not clock and asks(text)
    if not (days and (is_match or clock or ("born" in cues and is_anothers and not is_background))):
        return None
    mention = days[-1]
    clock = _CLOCK.search(text, mention.end)
    rest = clock.end() if clock else mention.end
    person = words("person")["named"].search(text)
    return TypedBirth(
        date=message.quote(mention.start, mention.end),
        time=message.quote(*clock.span()) if clock else "",
        place=_birthplace(message, rest),
        is_lunar="lunar" in cues,
        name=message.quote(*person.span()) if person else "",
    )


def told_in(message: Message) -> Life:
    text = _NOT_OF_ONESELF.sub("", message.text)
    gender, status, occupation, children = (
        next(iter(found(group, text)), None) for group in ("gender", "status", "occupation", "has_children")
    )
    return Life(
        gender=Gender(gender) if gender else None,
        status=Status(status) if status else None,
        occupation=Occupation(occupation) if occupation else None,
        has_children=children == "yes" if children else None,
    )


def _birthplace(message: Message, after: int) -> str:
    text = message.text
    if match := _BIRTHPLACE.search(text, after):
        return message.quote(*match.span(match.lastindex or 0))
    if match := words("place")["named"].search(text, after) or re.compile("(?<=[ ,])[一-鿿]{2,8}$").search(text, after):
        return "" if found("form", match[0]) else message.quote(*match.span())
    return ""
