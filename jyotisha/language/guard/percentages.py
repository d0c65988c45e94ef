"""Finds the percentages that a sentence states: 72%, 百分之七十二, 七成, seventy-two per cent."""

import math
import re

from jyotisha.language.numerals import CHINESE_DIGIT, CHINESE_NUMBER, ENGLISH_NUMBER, read_number

_WHOLE = rf"(?:(?<![0-9])[0-9]{{1,9}}|{CHINESE_NUMBER}|{ENGLISH_NUMBER}|\bhundred)"
_AMOUNT = (
    r"(?:(?<![0-9:.])[0-9]{1,2},[0-9]{1,3}|(?<![\w.])\.[0-9]{1,9}"
    rf"|{_WHOLE}(?:[.点·](?:[0-9]{{1,9}}|{CHINESE_DIGIT}{{1,4}})| point {_WHOLE}| and a half)?)"
)
_TO = r"(?:(?<!ty)-|~| - | ~ |到|至|或者?| to | or )"
_SIGN = r"(?:%|per[ -]?cent(?:age points?)?(?![a-z])|pct?(?![a-z])|个?百分点|趴|巴仙)"
_SIGNED = re.compile(
    rf"(?:between (?P<first>{_AMOUNT}) and |(?<![0-9:])(?P<low>{_AMOUNT}){_TO})?"
    rf"(?P<amount>{_AMOUNT})(?P<vague>\+|多|几|s|[ -](?:odd|plus|something)|-?ish)?[ -]?{_SIGN}"
)
_SPELLED = re.compile(rf"百分(?:之|(?=百))(?P<amount>{_AMOUNT})(?P<vague>多|几)?(?:{_TO}(?P<high>{_AMOUNT}))?")
# The fit is a percentage even where its sign is left out or put first.
_UNSIGNED = re.compile(
    r"(?:(?:吻合|匹配|契合)[率度](?:[是为约有:]|达到?|高达){0,3}|\bfit(?: score| rate)?(?: is| of|:)(?: now| about)? )"
    rf"%?(?P<amount>{_AMOUNT})(?=$|[。;!?]|[,.](?![0-9])|/100| out of 100)"
)
_TENTH = r"(?:10|[1-9](?:\.[0-9])?|[一二两三四五六七八九十])"
_TENTHS = re.compile(
    rf"(?<![0-9a-z.])(?<![0-9]:)(?:(?P<low>{_TENTH})(?:{_TO}|、|(?![0-9])))?(?P<amount>{_TENTH})成(?!群)"
    r"(?P<units>半|[一二三四五六七八九1-9](?![0-9定直般样起致切些点个件次年]))?(?P<vague>多(?!半))?"
)
# 成 also begins words, which a numeral may happen to precede: 一成不变, 这一成就, 周三成交.
_WORD_AFTER = re.compile("不变|都(?![不没])|[功为长绩员立熟果就本年家交型形分了婚名才效因见语人]")
_WORD_BEFORE = re.compile("[第周期初高大唯统万单之十月]")
_OVERLONG = re.compile(rf"[0-9]{{10}} ?{_SIGN}")


def _read(amount: str) -> float:
    """The value, or NaN (which equals no fact) for the likes of 七八十."""
    if amount.endswith(" and a half"):
        return _read(amount.removesuffix(" and a half")) + 0.5
    whole, *fraction = re.split("[.,点·]| point ", amount)
    value = 100 if whole == "hundred" else read_number(whole or "0")
    digits = "".join(part if part.isdigit() else str(read_number(part)) for part in fraction)
    return math.nan if value is None or "None" in digits else float(f"{value}.{digits}")


def _stated(match: re.Match[str]) -> list[float]:
    amounts = match.groupdict()
    return [math.nan] if amounts.pop("vague", None) else [_read(amount) for amount in amounts.values() if amount]


def _in_tenths(match: re.Match[str]) -> list[float]:
    text, start = match.string, match.start()
    begins_word = _WORD_AFTER.match(text, match.end("amount") + 1)
    if begins_word and (
        match["amount"] == "一" or _WORD_BEFORE.fullmatch(text[start - 1 : start]) or match["low"] == "十"
    ):
        return []
    if match["vague"]:
        return [math.nan]
    units = 5 if match["units"] == "半" else _read(match["units"] or "0")
    return [10 * _read(match["amount"]) + units, *([10 * _read(match["low"])] if match["low"] else [])]


def take_percentages(text: str) -> tuple[list[float], str]:
    """The percentages in visible text, and the text without them: the 点 of 百分之七点五 is not an hour."""
    found = [math.nan] if _OVERLONG.search(text) else []
    for pattern, read in (_SPELLED, _stated), (_SIGNED, _stated), (_UNSIGNED, _stated), (_TENTHS, _in_tenths):
        found += [value for match in pattern.finditer(text) for value in read(match)]
    return found, _SIGNED.sub("%", _SPELLED.sub("%", text))
