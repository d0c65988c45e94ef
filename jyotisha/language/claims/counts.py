"""Checks bindus and the points of a match."""

import re

from jyotisha.astro.ashtakoota import MOST_POINTS
from jyotisha.language.claims.facts import NATAL
from jyotisha.language.claims.outline import Term
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.vocabulary import KOOTAS
from jyotisha.language.numerals import CHINESE_NUMERAL, ENGLISH_NUMBER, read_number

BINDUS = re.compile(
    r"八分点|八分法|八点法|[吉宾]点|点数|宾[度杜]|\b(?:bindus?|(?:sarva)?sh?takavarga|ashtakavarga"
    r"|sarvashtaka\w*|sav|bav)\b"
)
_NUMBER = (
    rf"(?<![0-9.第a-z])(?P<number>[0-9]{{1,3}}(?:\.[0-9]{{1,2}})?|{CHINESE_NUMERAL}{{1,3}}(?:点五)?"
    rf"|{ENGLISH_NUMBER})(?![0-9]|\.[0-9]|{CHINESE_NUMERAL})"
)
_COUNT = re.compile(
    rf"{_NUMBER}(?P<unit>个?[点分](?![点法钟盘之析别])|个(?=[吉八宾b])| ?(?:bindus?|points?|gunas?)\b"
    r"| ?(?=/|out of)|(?= ?(?:$|[|,。)]|\.(?![0-9]))))"
)
_YARDSTICK = re.compile(
    r"(?:平均|均值|满分|总共|一共|及格|门槛|[高低多少大小]于|超过|不[到足]|至少|最[高多]|average|above|below"
    r"|over|under|than|least|out of|maximum|possible|threshold|/)[^0-9,]{0,8}$"
)
_YARDSTICK_AFTER = re.compile(
    r"以[上下]|[的是为这]?[^(,]{0,2}(?:平均|及格|门槛|满分|过关|合格)|[就即]?[算可]|[里中制]"
    r"| ?(?:or (?:more|above)|is (?:the )?(?:average|usual)|threshold|average|pass|minimum|scale|system"
    r"|needed)"
)
_MATCH = re.compile(
    r"总分|合[婚盘]|匹配|配对|契合|八项|得分|评分|打分|你们|满分|/ ?36"
    r"|\b(?:ashta ?koota?|gunas?|koota?s?|scores?|scored|match|compatibility|out of 36|total)\b"
)
_KOOTA = {key: re.compile(rf"(?<![a-z])(?:{name})(?![a-z])") for key, name in KOOTAS.items()}


def _value(match: re.Match[str]) -> float | None:
    text = match["number"]
    if text[0].isdigit():
        return float(text)
    whole = read_number(text.removesuffix("点五"))
    # 一点 is "a little" and 十分 "very".
    is_word = not match["unit"].strip() or text + match["unit"] in ("一点", "十分", "一分", "两点", "三分", "七分")
    return None if whole is None or is_word else whole + 0.5 * text.endswith("点五")


def _bindus_hold(sentence: Sentence, at: int, value: float, place: Term | None) -> bool:
    outline = sentence.outline
    start, end = outline.clause(at)
    after = [
        term for term in outline.find("HS", at, end) if outline.text.isascii() or "的" in outline.text[at : term.at]
    ]
    before = outline.find("HS", start, at)
    place = next(iter(before[::-1] or after or outline.find("HS", 0, at)[::-1]), place)
    planets = [body for term in outline.find("B") for body in term.value]
    for person in sentence.people.of(sentence.owners.latest):
        options = sum(place.value, ()) if place else ()
        signs = set(options) if place and place.kind == "S" else person.house_signs(options, NATAL)
        if not outline.find("HS"):
            signs |= {sign for body in planets for sign in person.signs(body)}
        if any((table, sign, value) in person.facts.bindus for table in ("", *planets) for sign in signs):
            return True
    return not (place or planets or sentence.stance.personal)


def _score_holds(sentence: Sentence, match: re.Match[str], value: float) -> bool:
    text = sentence.outline.text
    named = [
        (found.start(), key)
        for key, name in _KOOTA.items()
        for found in name.finditer(text, max(0, match.start() - 40), match.start())
    ]
    part = (
        max(named)[1] if named and not re.search("总|total|overall", text[max(named)[0] : match.start()]) else "total"
    )
    scores = sentence.people.facts.scores
    if (part, value) in scores or (
        part == "total" and value < 9 and any(value == points for _, points in scores) and "总" not in text
    ):
        return True
    most = sum(MOST_POINTS.values()) if part == "total" else MOST_POINTS[part]
    is_last_cell = text.startswith("|") and bool(re.search(r"[0-9] ?\| ?$", text[: match.start()]))
    return value == most and (
        is_last_cell
        or not re.search(r"[得拿是为了]$|scored? $", text[: match.start()])
        or (part != "total" and not sentence.stance.personal and not scores)
    )


def counts_hold(sentence: Sentence, place: Term | None) -> bool:
    """`place` is the house or sign last spoken of."""
    outline, text = sentence.outline, sentence.outline.text
    of_bindus = BINDUS.search(text)
    of_match = _MATCH.search(text) or any(
        (found := name.search(text)) and (sentence.people.facts.scores or found[0].isascii())
        for name in _KOOTA.values()
    )
    if not (of_bindus or of_match or outline.find("H")):
        return True
    for match in _COUNT.finditer(text):
        value, at = _value(match), match.start()
        if (
            value is None
            or not sentence.stance.asserts(at)
            or _YARDSTICK.search(text[max(0, at - 24) : at])
            or _YARDSTICK_AFTER.match(text, match.end())
        ):
            continue
        counted = match["unit"].strip() or text[match.end() : match.end() + 1] in ("/", "o")
        if of_bindus or (not of_match and counted and 15 < value < 57 and "H" in outline.around(at)):
            if value < 57 and not _bindus_hold(sentence, at, value, place):
                return False
        elif of_match and not re.search(
            rf"(?<![0-9]){re.escape(match['number'])}(?![0-9])", sentence.context.asked if value > 36 else ""
        ):
            cued = counted or _MATCH.search(outline.lead_up(at)[-20:]) or text.startswith("|")
            if cued and not _score_holds(sentence, match, value):
                return False
    return True
