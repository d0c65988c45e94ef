"""The short form, pinyin and English form of a Chinese division's name."""

import re

from pypinyin import lazy_pinyin

_PEOPLES = (
    "蒙古|回|藏|维吾尔|苗|彝|壮|布依|朝鲜|满|侗|瑶|白|土家|哈尼|哈萨克|傣|黎|傈僳|佤|畲|拉祜|水|东乡|纳西|景颇|柯尔克孜|土"
    "|达斡尔|仫佬|羌|布朗|撒拉|毛南|仡佬|锡伯|普米|塔吉克|怒|保安|裕固|独龙|各"
)
_NAME = re.compile(
    f"(?P<short>.{{2,}}?)(?:(?:{_PEOPLES})族?)*族?(?P<autonomous>自治[县旗州区])"
    "|(?P<plain>.{2,}?(?=新区|地区|林区|特区)|.+?)(?P<suffix>新区|地区|林区|特区|[省市县区旗盟])?"
)
_KINDS = {
    "县": "County",
    "区": "District",
    "旗": "Banner",
    "盟": "League",
    "新区": "New Area",
    "地区": "Prefecture",
    "自治县": "County",
    "自治旗": "Banner",
    "自治州": "Prefecture",
}
# Readings that place names have and pypinyin does not give.
_READINGS = {
    "涡阳": "guo yang", "六安": "lu an", "六合": "lu he", "歙": "she", "铅山": "yan shan", "乐亭": "lao ting",
    "乐清": "yue qing", "蔚": "yu", "尉犁": "yu li", "单": "shan", "莘": "shen", "东阿": "dong e", "浚": "xun",
    "泌阳": "bi yang", "荥经": "ying jing", "洪洞": "hong tong", "繁峙": "fan shi", "枞阳": "zong yang",
    "犍为": "qian wei", "筠连": "jun lian", "宕昌": "tan chang", "柞水": "zha shui", "吴堡": "wu bu",
    "珲春": "hun chun", "中牟": "zhong mu", "牟平": "mu ping", "长子": "zhang zi", "黄陂": "huang pi",
    "大埔": "da bu", "召陵": "shao ling", "覃塘": "qin tang", "称多": "chen duo", "闵行": "min hang",
    "伽师": "jia shi", "番禺": "pan yu", "漯河": "luo he", "朝阳": "chao yang",
    "崆峒": "kong tong", "穆棱": "mu ling", "龙圩": "long xu", "泊头": "bo tou", "红寺堡": "hong si bu",
}  # fmt: skip
# How these characters are read in every other place name.
_USUAL_READINGS = {"长": "chang", "都": "du", "乐": "le", "勒": "le", "什": "shi", "蚌": "beng"}
_NOT_KNOWN_BY_PINYIN = {
    "内蒙古": "Inner Mongolia", "西藏": "Tibet", "陕西": "Shaanxi", "哈尔滨": "Harbin", "齐齐哈尔": "Qiqihar",
    "呼和浩特": "Hohhot", "鄂尔多斯": "Ordos", "呼伦贝尔": "Hulunbuir", "乌兰察布": "Ulanqab", "巴彦淖尔": "Bayannur",
    "锡林郭勒": "Xilingol", "拉萨": "Lhasa", "日喀则": "Shigatse", "林芝": "Nyingchi", "昌都": "Qamdo",
    "乌鲁木齐": "Ürümqi", "喀什": "Kashgar", "克拉玛依": "Karamay", "吐鲁番": "Turpan", "和田": "Hotan",
    "阿克苏": "Aksu", "库尔勒": "Korla", "阿勒泰": "Altay", "伊犁": "Ili", "格尔木": "Golmud", "香格里拉": "Shangri-La",
}  # fmt: skip


def split(name: str) -> tuple[str, str]:
    """The name without its suffix, and the suffix: 长阳土家族自治县 is 长阳 and 自治县."""
    match = _NAME.fullmatch(name)
    assert match is not None
    return match["short"] or match["plain"], match["autonomous"] or match["suffix"] or ""


def english(name: str) -> str:
    short, suffix = split(name)
    # An apostrophe marks a syllable that begins with a vowel, as in Xi'an.
    word = "".join(f"'{each}" if each[0] in "aeo" else each for each in _syllables(short)).lstrip("'")
    word = _NOT_KNOWN_BY_PINYIN.get(short, word.replace("v", "ü").capitalize())
    return f"{word} {_KINDS.get(suffix, '')}".strip()


def spellings(name: str) -> set[str]:
    """The name whole and short, in characters and pinyin, as it is read and as a stranger would misread it."""
    short, suffix = split(name)
    stems = {"".join(_syllables(short)), "".join(lazy_pinyin(short))}
    stems |= {stem.replace("v", "u") for stem in stems}
    ending = suffix[-1:]
    pinyin = {stem + "".join(lazy_pinyin(ending)) for stem in stems} | (stems if len(short) > 1 else set())
    return {name, short, short + ending, english(name), _NOT_KNOWN_BY_PINYIN.get(short, short), *pinyin}


def _syllables(short: str) -> list[str]:
    if short in _READINGS:
        return _READINGS[short].split()
    return [_USUAL_READINGS.get(*pair) for pair in zip(short, lazy_pinyin(short), strict=True)]
