"""The particulars of a question: its matters, aim, term and options."""

import re

from consult.questions.question import Aim, Form, Question, Term
from consult.questions.ways import ALREADY_SAT
from consult.questions.words import Message, found, has, words
from jyotisha.judgement.matters import Matter
from jyotisha.language.numerals import ordinals_to_digits, read_number

_HOUSES = {"命": 1, "财帛": 2, "兄弟": 3, "田宅": 4, "子女": 5, "奴仆": 6, "夫妻": 7, "婚姻": 7, "疾厄": 8, "迁移": 9}
_HOUSES |= {"事业": 10, "官禄": 10, "福德": 11}
_SMALL = "([0-9]{1,2}|[一二三四五六七八九十]{1,3})"
_NUMBERED = {
    Term.HOUSE: re.compile(rf"(?<![哪每同]){_SMALL}(?: ?宫|(?:st|nd|rd|th) (?:house|lord))|house {_SMALL}"),
    Term.DIVISION: re.compile(rf"{_SMALL}分盘|(?<![a-z])d-?{_SMALL}"),
}
_NAMED = {
    Term.HOUSE: {f"{name}宫": number for name, number in _HOUSES.items()},
    Term.DIVISION: {"navams": 9, "dasams": 10, "dashams": 10},
}
_OR = re.compile(r"[ ,?]*(?:还是|或者|(?<![a-z])(?:or|vs\.?|versus)(?![a-z])) ?")
_EACH = re.compile(r"(?:^|[ ,:])另?一[个边份家][是在]?([^ ,。?]{1,20})")
_EACH_RUN_ON = re.compile(r"一个((?:(?!一个)[^ ,。?]){2,20})")
_A_SIDE = re.compile(
    r"[a-d甲乙丙](?![a-z ])|第[一二三][个家份]|[前后]者"
    r"|(?:job|offer|company|option) [a-d1-4]\b|one |the (?:other|first|second) "
)
_AND = re.compile(r"[和跟与、/]| and ")
_BEFORE_OPTION = re.compile(
    r"(?:.*(?:后是|应该|到底|究竟|纠结|不知道|请问|(?<!更)适合(?!我)"
    r"|(?<![a-z])(?:should i|do i|better to|between|better for me:?) ))?"
    r"(?:那|我|你说|[今明]年该|该|想把?|是|选(?![调科])|要(?![孩娃二])| )*"
)
_AFTER_OPTION = re.compile(
    r"(?:的offer|[二三两]选一|[该要]?(?:怎么|如何|咋)选.*|[之中里]*要?[选去]?哪.*|选谁.*|我?更.*|比较.*|(?<![和友])好(?![的一-鿿])"
    r"|好[呢啊呀一点些].*|合适|[呢啊呀吗? ]| which.*| for me.*| (?:is )?better.*)*$"
)
_LONGEST_OPTION = 40
_MOST_OPTIONS = 4
_BODILY = (Matter.HEALTH, Matter.CHILDREN, Matter.PARENTS)
# Aims whose words, such as 买 or 关系, say nothing of the matter by themselves.
_AMBIGUOUS = {Aim.PARENTING, Aim.RECOVERY, Aim.BUY, Aim.SELL, Aim.DISCORD}


def matters_named(text: str) -> list[Matter]:
    """Those whose words occur in folded text, in order of appearance."""
    places = {}
    for matter in map(Matter, words("matter")):
        patterns = [pattern for aim, pattern in words(matter).items() if aim not in _AMBIGUOUS]
        starts = [match.start() for one in [words("matter")[matter], *patterns] if (match := one.search(text))]
        if starts:
            places[matter] = min(starts)
    return sorted(places, key=places.__getitem__)


def aim_of(message: Message, matter: Matter) -> Aim | None:
    occasions = found("occasion", message.text)
    names = found("any_matter", message.point)
    # Whatever the matter, a medical date must be recognised, since none is ever chosen.
    if not names and Aim.PROCEDURE in occasions and _is_medical(message, matter):
        return Aim.PROCEDURE
    # That it is already over is told in passing, and changes the whole answer.
    over = [name for name in found(matter, message.kept) if name in ALREADY_SAT]
    names = names or over or found(matter, message.point) or found(matter, message.kept)
    if matter == Matter.STUDY and names[:1] in ([], [Aim.FURTHER_STUDY]) and "sitting" in occasions:
        return Aim.EXAM
    if not names and matter == Matter.RELATIONSHIP and "courting" in occasions:
        return Aim.MEET
    return Aim(names[0]) if names else None


def _is_medical(message: Message, matter: Matter) -> bool:
    picks_a_date = {"when", "choice"} & set(found("form", message.point))
    is_asked = Aim.PROCEDURE in found("occasion", message.point)
    is_recovery = Aim.RECOVERY in found(Matter.HEALTH, message.point)
    return bool(picks_a_date and not is_recovery and (is_asked or matter in _BODILY)) or matter == Matter.GENERAL


def term_of(message: Message) -> tuple[Term | None, int | None]:
    """The term, and the number of a house or division."""
    text = ordinals_to_digits(message.text)
    terms = [Term(name) for name in found("term", message.point) or found("term", text)]
    if not terms:
        return None, None
    return terms[0], number_of(terms[0], text) if terms[0] in _NUMBERED else None


def number_of(term: Term, text: str) -> int | None:
    """Which house or division folded text names."""
    if match := _NUMBERED[term].search(ordinals_to_digits(text)):
        number = read_number(match[1] or match[2])
        return number if number and number <= (12 if term == Term.HOUSE else 60) else None
    return next((number for name, number in _NAMED[term].items() if name in text), None)


def options_of(message: Message) -> tuple[str, ...]:
    """The alternatives of a choice, in the user's words."""
    text = message.text
    listed = list(_EACH.finditer(text))
    if len(listed) == 1 and not _OR.search(text):
        listed = list(_EACH_RUN_ON.finditer(text, listed[0].start(), listed[0].end()))
    if len(listed) > 1:
        return tuple(message.quote(*one.span(1)) for one in listed)[:_MOST_OPTIONS]
    if described := _described(message):
        return described
    joints = list(_OR.finditer(text)) or list(_AND.finditer(text))[-1:]
    joints = [joint for joint in joints if joint.start()]
    if not joints:
        return ()
    edges = [0, *(edge for joint in joints for edge in joint.span()), len(text)]
    options = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        inside = [one for one in message.clauses if one.start() < end and start < one.end()]
        if not inside:
            continue
        clause = inside[-1] if start == 0 else inside[0]
        start, end = max(start, clause.start()), min(end, clause.end())
        start += len(_matched(_BEFORE_OPTION.match(text[start:end])))
        end -= len(_matched(_AFTER_OPTION.search(text[start:end])))
        options += re.split("、", message.quote(start, end))
    names = names_in(message)
    # 字节和腾讯两个offer is a choice between two names, while 留在北京还是去上海 also says which is the change.
    is_by_name = len(names) == len(options) and not any("staying" in found("place", Message(o).text) for o in options)
    if len(options) > 1 and (len(names) > len(options) or is_by_name):
        return names
    options = [option for option in options if 0 < len(option) <= _LONGEST_OPTION]
    return tuple(options[:_MOST_OPTIONS]) if len(options) > 1 else ()


def _described(message: Message) -> tuple[str, ...]:
    """A公司钱多但加班，B公司稳定，选哪个: a clause for each, and then the question."""
    sides = [clause for clause in message.clauses if _A_SIDE.match(clause[0].strip())]
    if len(sides) < 2 or _OR.search(message.text):
        return ()
    return tuple(message.quote(*side.span())[:_LONGEST_OPTION] for side in sides[:_MOST_OPTIONS])


def names_in(message: Message) -> tuple[str, ...]:
    """Well-known places and companies, other than where the user says that they already are."""
    text = message.text
    matches = [match for kind in ("named", "country", "company") for match in words("place")[kind].finditer(text)]
    asked = (match for match in matches if not has("lives_there", text[max(0, match.start() - 12) : match.start()]))
    names = dict.fromkeys(message.quote(*match.span()) for match in sorted(asked, key=re.Match.start))
    return tuple(names)[:_MOST_OPTIONS]


def option_aim(option: str, matter: Matter) -> Aim | None:
    text = Message(option).text
    places = found("place", text)
    if "staying" in places:
        return None
    for candidate in (matter, *matters_named(text)):
        if names := [name for name in found(candidate, text) if name != Aim.EXAM or "公" not in text]:
            return Aim(names[0])
    return Aim.ABROAD if "country" in places else Aim.MOVE_CITY if "named" in places else None


def _matched(match: re.Match[str] | None) -> str:
    return match[0] if match else ""


def other_program(message: Message) -> Question | None:
    """That another program shows another chart. `options` holds the signs named, and whether that program is Vedic."""
    cues, signs = set(found("comparison", message.text)), found("sign", message.text)
    term, number = term_of(message)
    is_about_a_chart = term or cues & {"chart", "vedic_program"}
    if not (cues & {"program", "vedic_program"} and is_about_a_chart and (signs or "differs" in cues)):
        return None
    options = (*signs, *cues & {"vedic_program"})
    return Question(Form.FACT, term=term, aim=Aim.OTHER_PROGRAM, number=number, options=options)
