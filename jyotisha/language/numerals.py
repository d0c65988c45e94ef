"""Numbers as people type them: digits, Chinese numerals and English words.

The readers and the patterns expect text that has been through `normalise`. Every pattern is bounded and has no
capturing group, so it can be dropped into a larger one.
"""

import re
import unicodedata

_TRADITIONAL = dict(
    zip(
        "兩點時鐘鍾號歲週個後來過閏臘農曆歷陰陽舊國節慶誕聖親婦勞動兒師間盡頭終當這裡裏內約幾萬億貳陸虛實滿餘"
        "從於與為記錯說對應該開學畢業紀現經給還沒會麼嗎們長達續連將許數禮雙紅獨屆級樓塊錢歐黃準確區範圍無讀結"
        "離買賣轉調遷處並啟發樣總計劃覺華",
        "两点时钟钟号岁周个后来过闰腊农历历阴阳旧国节庆诞圣亲妇劳动儿师间尽头终当这里里内约几万亿贰陆虚实满余"
        "从于与为记错说对应该开学毕业纪现经给还没会么吗们长达续连将许数礼双红独届级楼块钱欧黄准确区范围无读结"
        "离买卖转调迁处并启发样总计划觉华",
        strict=True,
    )
)
_FOLDED = str.maketrans(
    {
        **_TRADITIONAL,
        **dict.fromkeys("○◯", "〇"),
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("〜∼", "~"),
        **dict.fromkeys("‘’", "'"),
        "∶": ":",
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"),
    }
)

_DIGITS = {"〇": 0, "两": 2} | {digit: value for value, digit in enumerate("零一二三四五六七八九")}
_UNITS = {"十": 10, "百": 100, "千": 1000}
_SHORTHAND = str.maketrans({"廿": "二十", "卅": "三十"})
_WELL_FORMED = re.compile(r"(?:[1-9]千0?)?(?:[1-9]?百0?)?(?:[1-9]?十)?[1-9]?")

_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: value for value, word in enumerate(["zero", *_ONES, *_TEENS])} | {
    word: 10 * value for value, word in enumerate(_TENS, start=2)
}
_BELOW_HUNDRED = rf"(?:(?:{'|'.join(_TENS)})(?:[ -]?(?:{'|'.join(_ONES)}))?|{'|'.join([*_TEENS, *_ONES])}|zero)"
_IRREGULAR_ORDINALS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_ORDINALS = {word.replace("ty", "tie") + "th": value for word, value in _WORDS.items()} | _IRREGULAR_ORDINALS
_ORDINAL = re.compile(rf"(?<![a-z])(?:({'|'.join(_TENS)})[ -]?)?({'|'.join(_ORDINALS)})(?![a-z])")

CHINESE_DIGIT = "[零〇一二两三四五六七八九]"
CHINESE_NUMERAL = "[零〇一二两三四五六七八九十廿卅百千]"
CHINESE_NUMBER = f"{CHINESE_NUMERAL}{{1,8}}"
ENGLISH_NUMBER = rf"(?<![a-z])(?:(?:a|one) hundred(?: (?:and )?{_BELOW_HUNDRED})?|{_BELOW_HUNDRED})(?![a-z])"
ENGLISH_ORDINAL = rf"(?<![a-z])(?:(?:{'|'.join(_TENS)})[ -]?)?(?:{'|'.join(_ORDINALS)})(?![a-z])"
NUMBER = f"(?:[0-9]{{1,9}}|{CHINESE_NUMBER}|{ENGLISH_NUMBER})"


def normalise(text: str) -> str:
    """Fold width, case, dashes and the traditional characters of dates, times and numbers. The length may change."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_FOLDED)


def read_chinese_number(text: str) -> int | None:
    """Read digit by digit (一九九〇, 零五) or by place value (廿三, 一百零三); None for the likes of 十七八."""
    if not re.fullmatch(CHINESE_NUMBER, text):
        return None
    spelled = "".join(str(_DIGITS.get(character, character)) for character in text.translate(_SHORTHAND))
    if spelled.isdigit():
        return int(spelled)
    if not _WELL_FORMED.fullmatch(spelled):
        return None
    total = sum(int(count or 1) * _UNITS[unit] for count, unit in re.findall("([1-9]?)([十百千])", spelled))
    if spelled[-1] in _UNITS:
        return total
    # A last digit fills the place after the unit before it: 一百五 is 150, while 一百零五 is 105.
    return total + int(spelled[-1]) * (_UNITS.get(spelled[-2], 10) // 10)


def read_english_number(text: str) -> int | None:
    """Read "zero" to "one hundred and ninety-nine"."""
    if not re.fullmatch(ENGLISH_NUMBER, text):
        return None
    _, hundred, rest = text.rpartition("hundred")
    return (100 if hundred else 0) + sum(_WORDS[word] for word in re.findall("|".join(reversed(_WORDS)), rest))


def read_number(text: str) -> int | None:
    """Read whatever `NUMBER` matches; None when it is not one definite number."""
    if re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    return read_english_number(text) if text.isascii() else read_chinese_number(text)


def ordinals_to_digits(text: str) -> str:
    """Respell "third" and "twenty-first" as "3th" and "21th", so that one pattern reads every ordinal."""
    return _ORDINAL.sub(lambda match: f"{_WORDS.get(match[1], 0) + _ORDINALS[match[2]]}th", text)
