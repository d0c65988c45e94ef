"""The particulars of a question: its aim, term and options, a typed birth, and what the user tells of themselves."""

import re

from consult.questions.question import Aim, Term, TypedBirth
from consult.questions.spans import Mention
from consult.questions.words import Message, found, words
from jyotisha.judgement.life import Gender, Life, Occupation, Status
from jyotisha.judgement.matters import Matter
from jyotisha.language.numerals import ordinals_to_digits, read_number

_HOUSES = {"命": 1, "财帛": 2, "兄弟": 3, "田宅": 4, "子女": 5, "奴仆": 6, "夫妻": 7, "婚姻": 7, "疾厄": 8, "迁移": 9}
_HOUSES |= {"事业": 10, "官禄": 10, "福德": 11}
_SMALL = "([0-9]{1,2}|[一二三四五六七八九十]{1,3})"
_NUMBERED = {
    Term.HOUSE: re.compile(rf"{_SMALL}(?: ?宫|(?:st|nd|rd|th) (?:house|lord))|house {_SMALL}"),
    Term.DIVISION: re.compile(rf"{_SMALL}分盘|(?<![a-z])d-?{_SMALL}"),
}
_NAMED = {
    Term.HOUSE: {f"{name}宫": number for name, number in _HOUSES.items()},
    Term.DIVISION: {"navams": 9, "dasams": 10, "dashams": 10},
}
_OR = re.compile(r"[ ,?]*(?:还是|或者|(?<![a-z])(?:or|vs\.?|versus)(?![a-z])|[ ,]另?一个是?) ?")
_AND = re.compile(r"[和跟与、/]| and ")
_BEFORE_OPTION = re.compile(
    r"(?:.*(?:应该|到底|究竟|纠结|不知道|请问|适合|(?<![a-z])(?:should i|do i|better to|between|better for me:?) ))?"
    r"(?:那|我|你说|该|是|选(?![调科])|要(?![孩娃二])|另?一个是?| )*"
)
_AFTER_OPTION = re.compile(
    r"(?:[二三两]选一|[之中里]*[选去]?哪.*|选谁.*|更.*|比较.*|(?<![和友])好(?![的一-鿿])|好[呢啊呀一点些].*|合适|[呢啊呀吗? ]"
    r"| which.*| for me.*| (?:is )?better.*)*$"
)
_CLOCK = re.compile(
    r"(?:凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里|半夜)? ?"
    r"(?:[0-9]{1,2}:[0-9]{2}(?: ?[ap]m)?|[0-9]{1,2} ?[ap]m|[子丑寅卯辰巳午未申酉戌亥]时"
    r"|[0-9一二两三四五六七八九十]{1,3}[点时](?:半|[0-9零一二三四五十][0-9一二三四五六七八九十]{0,2}分?)?)"
)
_BIRTHPLACE = re.compile(
    r"(?:出生地点?[:是]?|出?生[在于])([一-鿿]{2,10})|[ ,在]([一-鿿]{2,10}?)(?:出生|生的|人(?![一-鿿]))|\bin ([a-z]{3,}(?: [a-z]{3,})?)"
)
_LONGEST_OPTION = 40
# Aims whose words, such as 买 or 关系, say nothing of the matter by themselves.
_AMBIGUOUS = {Aim.PARENTING, Aim.RECOVERY, Aim.BUY, Aim.SELL}


def matters_named(text: str) -> list[Matter]:
    """Those whose words occur in folded text, in order of appearance."""
    places = {}
    for matter in found_matters():
        patterns = [pattern for aim, pattern in words(matter).items() if aim not in _AMBIGUOUS]
        starts = [match.start() for one in [words("matter")[matter], *patterns] if (match := one.search(text))]
        if starts:
            places[matter] = min(starts)
    return sorted(places, key=places.__getitem__)


def found_matters() -> list[Matter]:
    return [Matter(name) for name in words("matter")]


def aim_of(message: Message, matter: Matter) -> Aim | None:
    names = found("any_matter", message.point) or found(matter, message.point) or found(matter, message.text)
    return Aim(names[0]) if names else None


def term_of(message: Message) -> tuple[Term | None, int | None]:
    """The term, and the number of a house or division."""
    text = ordinals_to_digits(message.text)
    terms = [Term(name) for name in found("term", message.point) or found("term", text)]
    if not terms:
        return None, None
    term = terms[0]
    if term not in _NUMBERED:
        return term, None
    if match := _NUMBERED[term].search(text):
        number = read_number(match[1] or match[2])
        return term, number if number and number <= (12 if term == Term.HOUSE else 60) else None
    return term, next((number for name, number in _NAMED[term].items() if name in text), None)


def options_of(message: Message) -> tuple[str, ...]:
    """The alternatives of a choice, in the user's words."""
    text = message.text
    joints = list(_OR.finditer(text)) or list(_AND.finditer(text))[-2:]
    joints = [joint for joint in joints if joint.start()]
    if not joints:
        return ()
    edges = [0, *(edge for joint in joints for edge in joint.span()), len(text)]
    options = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        inside = [one for one in message.clauses if one.start() < end and start < one.end()]
        if not inside or (start and end < len(text) and re.search("一个", text[end : end + 4]) and not options):
            continue
        clause = inside[-1] if start == 0 else inside[0]
        if start == 0 and "一个" in joints[0][0] and "一个" not in clause[0]:
            continue
        start, end = max(start, clause.start()), min(end, clause.end())
        start += len(_matched(_BEFORE_OPTION.match(text[start:end])))
        end -= len(_matched(_AFTER_OPTION.search(text[start:end])))
        options += re.split("、", message.quote(start, end))
    options = [option for option in options if 0 < len(option) <= _LONGEST_OPTION]
    return tuple(options[:4]) if len(options) > 1 else ()


def names_in(message: Message) -> tuple[str, ...]:
    """Well-known places and companies."""
    matches = [
        match for kind in ("named", "country", "company") for match in words("place")[kind].finditer(message.text)
    ]
    return tuple(dict.fromkeys(message.quote(*match.span()) for match in sorted(matches, key=re.Match.start)))[:4]


def option_aim(option: str, matter: Matter) -> Aim | None:
    text = Message(option).text
    places = found("place", text)
    if "staying" in places:
        return None
    for candidate in (matter, *matters_named(text)):
        if names := [name for name in found(candidate, text) if name != Aim.EXAM or "公" not in text]:
            return Aim(names[0])
    return Aim.ABROAD if "country" in places else Aim.MOVE_CITY if "named" in places else None


def typed_birth(message: Message, dates: list[Mention], is_match: bool) -> TypedBirth | None:
    """`dates` are the past dates in the message, other than the user's own birthday."""
    text = message.text
    cues, clock = found("person", text), _CLOCK.search(text)
    full = [one for one in dates if not one.is_age and re.search("[0-9]{2}|[九〇零]", text[one.start : one.end])]
    full = [one for one in full if not re.search(r"(?:我是?|本人|\bi was born(?: on| in)?) ?$", text[: one.start])]
    days = [one for one in full if one.days[0] == one.days[1]]
    is_anothers = "named" in cues or "other" in cues
    if not (days and (is_match or clock or ("born" in cues and is_anothers))):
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
    text = re.sub(r"(?:如果|假如|要是|未来的?|将来的?|以后的|\bif )[^ ,。]*", "", message.text)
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


def _matched(match: re.Match[str] | None) -> str:
    return match[0] if match else ""
