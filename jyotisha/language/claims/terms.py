"""The terms of a chart, each with the letter that stands for it in an outline and the way to read its value.

B body, L lord of a house, R pronoun for either, S sign, H house (the ascendant is the first), N nakshatra, T "there",
G condition, X degree, C chart, P level of period, Z a named transit of Saturn, Y yoga, W someone else, D date,
V a numbered aspect.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from jyotisha.astro.vimshottari import LORDS
from jyotisha.astro.zodiac import BODIES, OWNER
from jyotisha.language.claims import vocabulary
from jyotisha.language.claims.dates import DATE
from jyotisha.language.numerals import read_number

Row = tuple[str, str, Callable[[str], Any]]
Choices = tuple[tuple[int, ...], ...]
"""Several houses or signs, each given as the ones that it may be."""

SIGN_RULERS = [BODIES[owner] for owner in OWNER]

_COUNT = "(?:1[0-2]|[1-9]|十[一二]?|[一二三四五六七八九])"
_ORDINAL = "(?:1[0-2]|[1-9])(?:st|nd|rd|th)"
_ZH_NAMES, _EN_NAMES = ("|".join(names) for names in zip(*vocabulary.NAMED_HOUSES.values(), strict=True))
_ZH_HOUSE = (
    rf"(?:第?(?<![0-9十同这那每哪某]){_COUNT}(?:宫?[、和与及或/]第?{_COUNT}(?!宫的?宫?主)){{0,5}}(?:(?<!一)两"
    r"|(?<=[0-9])号)?"
    rf"|第{_COUNT}个|(?<!本)(?:{_ZH_NAMES})之?)宫位?(?!格)"
)
# In 第11宫（收入） the bracket only says what the house is about.
_MATTER = r"\((?![^()]*[星座宫点分度从算太月罗计上旺陷庙])[\u3400-\u9fff、]{1,8}\)"
_ZH_RISING = (
    "上升(?:星座|点|宫位?)|(?<!事业|运势|稳步|逐步|持续|不断|地位|收入|明显|开始|慢慢|处于|螺旋|一路|快速)(?<![会所])"
    "上升(?![期到]|空间|趋势|通道|势头|阶段|的[势机空阶通])"
)
_ORDINALS = rf"{_ORDINAL}(?:(?:,? and|,? or|,|/) ?(?:the |your )?{_ORDINAL}(?![ -](?:house )?(?:lord|ruler))){{0,5}}"
_EN_HOUSE = rf"{_ORDINALS}[ -](?:houses?|bhava)|house {_COUNT}|house of (?:{_EN_NAMES})|(?:{_EN_NAMES}) house"
_EN_RISING = (
    "ascendant|rises(?= in)|asc|lagnam?|rising sign|(?<=was )rising|(?<=[aiosrn] )rising(?= ?[,.)|]| and| with"
    "| gives| makes| in your|$)"
)
_NO_NOUN = (
    r"(?= ?(?:$|[^a-z0-9 -])| - | (?:from|in|and|with|of(?! \w+ [0-9]{4}| the| these| two| three)|is"
    r"|alongside|together|now"
    r"|so|which|where|while|but|until|for|too|as|by|at|this|next|can|will|[a-z]{3,}(?<!year|term)s)\b)"
)
_RULER = "(?:lords?|rulers?|ruling planet)"
_ZH_RULER = "(?:宫主星?|主星|守护星|主宰星|主管星|主人|当家星)"
_VERB_AFTER_LORD = "[管宰掌要导题动]|婚姻|事业|财[富运帛]|感情|家[庭宅]|子女|健康|疾病|学业|的是"
_LORD = (
    rf"(?:{_ZH_HOUSE}|{_ZH_RISING})(?:\([^()]{{1,10}}\))?(?:的?{_ZH_RULER}|之主|主(?!{_VERB_AFTER_LORD}))|命主星?"
    rf"|(?:掌管|主管|管)着?你?的?{_ZH_HOUSE}的(?:行星|那颗星)"
    rf"|(?:(?:{_EN_HOUSE})(?:'s)?|{_ORDINALS}|lagna|ascendant|chart)[ -]{_RULER}|lagnesha?"
    rf"|(?:(?:lord|ruler) of|planet (?:that rules|ruling)) (?:both )?(?:the |your )?(?:{_EN_HOUSE}"
    rf"|{_ORDINALS}|lagna|ascendant|chart)"
)
_ANY_BODY = "|".join(vocabulary.BODIES.values())
_NUMBERS = re.compile("[0-9]+|[一二三四五六七八九十]+")


def star_lord(star: int) -> str:
    return BODIES[LORDS[star % 9]]


def numbers(text: str) -> list[int]:
    return [read_number(number) or 0 for number in _NUMBERS.findall(text)]


def _houses(text: str) -> Choices:
    text = re.sub(r"\(.*\)", "", text)
    if counted := numbers(text):
        return (tuple(counted),) if re.search("或| or ", text) else tuple((house,) for house in counted)
    named = (
        houses
        for houses, (zh, en) in vocabulary.NAMED_HOUSES.items()
        if re.search(rf"(?:{zh})之?宫|\b(?:{en})\b", text)
    )
    return (next(named, (1,)),)


def _signs_of(text: str) -> Choices:
    body = next(body for body, name in vocabulary.BODIES.items() if re.match(name, text))
    return (tuple(sign for sign, ruler in enumerate(SIGN_RULERS) if ruler == body),)


def _degree(text: str) -> float:
    whole, *minutes = re.findall(r"[0-9]+(?:\.[0-9]+)?", text)
    return float(whole) + (float(minutes[0]) / 60 if minutes else 0)


def _named(letter: str, names: Iterable[tuple[Any, str]]) -> list[Row]:
    def constant(value: Any) -> Callable[[str], Any]:
        return lambda _: value

    return [(letter, pattern, constant(value)) for value, pattern in names]


def _yoga(alone: str, with_word: str) -> str:
    spellings = [
        alone and f"(?:{alone}){vocabulary.YOGA_WORD}?",
        with_word and f"(?:{with_word}){vocabulary.YOGA_WORD}",
    ]
    return "|".join(filter(None, spellings))


# Where two start at the same place, the earlier row wins.
TERMS: list[Row] = [
    *_named("Y", ((key, _yoga(*names)) for key, names in vocabulary.YOGAS.items())),
    *_named("Z", vocabulary.SATURN_TRANSITS.items()),
    (
        "V",
        rf"第?{_COUNT}(?:[、和]第?{_COUNT}){{0,2}}[宫重个]?的?(?:特殊)?相位"
        rf"|{_ORDINALS}(?:[ -]house)? (?:special )?(?:aspects?(?! your| the)|drishti|glance|gaze)",
        str,
    ),
    (
        "G",
        r"第[一二三四1-4](?:足|步(?=[,。)|])|分区| ?pada)|pada [1-4]|[1-4](?:st|nd|rd|th) pada",
        lambda text: f"pada {numbers(text)[0]}",
    ),
    ("L", _LORD, _houses),
    *_named(
        "L",
        [
            (
                (),
                rf"(?:[它其]的?|[该此这]个?宫位?的?){_ZH_RULER}|宫主星?|定位星|掌?管着?它的(?:那颗)?行?星"
                r"|planet that rules it"
                r"|(?<![运期])(?<!运的)(?:主星|守护星)(?=[:是为太月火水木金土落在飞])"
                rf"|(?:its|whose|that house's) (?:{_RULER}|dispositor)",
            )
        ],
    ),
    *_named("H", (((houses,), name) for houses, name in vocabulary.GROUPS_OF_HOUSES.items())),
    (
        "H",
        rf"{_ZH_HOUSE}(?:{_MATTER})?|{_ZH_RISING}|{_EN_HOUSE}|{_EN_RISING}|h{_COUNT}"
        rf"|(?:(?<=the )|(?<=your ))(?<!on the ){_ORDINALS}{_NO_NOUN}|{_ORDINAL}(?= from )",
        _houses,
    ),
    (
        "C",
        "d-?[0-9]{1,2}(?:分?盘| chart)?|(?<![0-9])(?:[0-9]{1,2}|[二三四五六七八九十]{1,3})分[盘图]",
        lambda text: f"D{numbers(text)[0]}",
    ),
    (
        "X",
        r"(?<![0-9])[0-9]{1,3}(?:\.[0-9]{1,4})? ?(?:°|度|degrees?\b)(?: ?[0-9]{1,2}[′'分](?:[0-9]{1,2}(?:′′|\"|秒))?)?",
        _degree,
    ),
    ("D", DATE, str),
    *_named("G", vocabulary.CONDITIONS.items()),
    ("S", rf"(?:{_ANY_BODY})(?:(?:[主掌]管|守护)的(?:星座|地盘)|的(?:地盘|领地)|'s (?:territory|domain))", _signs_of),
    *_named("B", (((body,), name) for body, name in vocabulary.BODIES.items())),
    *_named("B", vocabulary.KINDS_OF_BODY.items()),
    *_named("S", ((((sign,),), name) for sign, name in enumerate(vocabulary.SIGNS))),
    *_named("S", (((signs,), name) for signs, name in vocabulary.GROUPS_OF_SIGNS.items())),
    *_named("C", ((chart, f"(?:{name})(?: chart|盘)?") for chart, name in vocabulary.NAMED_CHARTS.items())),
    *_named("N", ((((star,),), name) for star, name in enumerate(vocabulary.NAKSHATRAS))),
    *_named("P", vocabulary.PERIOD_LEVELS.items()),
    *_named(
        "R",
        [
            (
                2,
                "[它他她]们|[两二]者|这?两颗(?:[吉凶行]?星)|they"
                "|the (?:two|pair)(?= [a-z]+ (?:in|your|the))|both planets",
            ),
            (
                1,
                "(?<!其)它|[这那该此]一?颗[^,。;的]{0,3}?(?:行星|星体|(?<![水火木金土])星)"
                "|该行?星(?![座宿])|此星"
                "|(?:[这那]一?颗|这位)(?![^,。;]{0,4}[水火木金土]星)(?=[^,。;]{0,8}[落坐位照])"
                "|[他她](?=[就还也又正]?(?:落|坐[在镇守]|位于|照|掌管))|(?:this|that|the same) planet"
                "|its?(?!self)|s?he",
            ),
        ],
    ),
    *_named(
        "T",
        [
            (
                None,
                "[那这][里儿]|此处|里面|(?<![个一同])宫[内中里]|其中|在此|[这那该此]一?个?(?:宫位?|星座)"
                "|(?:that|this)(?: same| very)? (?:house|sign)|t?here(?! (?:is|are|was|were|will|may|can"
                "|has)|'s)",
            )
        ],
    ),
    *_named("W", [("", vocabulary.SOMEONE_ELSE)]),
]
