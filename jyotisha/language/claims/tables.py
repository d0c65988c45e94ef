"""Words a table's row as a sentence, since a cell means what its column's heading says."""

import re

_RULE = re.compile(r"[|:\- ]+")
_NUMBERS = re.compile(r"[0-9]{1,2}(?:st|nd|rd|th)?(?:(?:[、,/&和]| and) ?[0-9]{1,2}(?:st|nd|rd|th)?)*")
# What a heading puts before and after each of its cells. The first that fits is used.
_HEADINGS = [
    (re.compile(heading), before, after)
    for heading, before, after in (
        ("小小运|pratyantar|sub-sub", "", "小小运"),
        ("小运|子运|副运|antar|bhukti|sub", "", "小运"),
        ("大运|主运|dasha|major period", "", "大运"),
        ("开始|起始|起点|^起$|start|begin|from", "从", "开始"),
        ("结束|终止|^止$|截止|\\bends?\\b|until|^to$", "到", "结束"),
        ("[主掌]管|所主|守护宫|管辖|rules|owns|lord of|lordship|ruled$", "掌管", ""),
        ("相位|照|aspect", "照", ""),
        ("(?:宫主|主星|lord|ruler).*(?:落|在|位置|in|place|position)", "宫主星落在", ""),
        ("宫主|主星|守护星|lord|ruler", "宫主星", ""),
        ("宫内|落入(?:的)?行星|入[驻宫]|occup|planets in", "里面有", ""),
        ("八分点|点数|bindu|sav", "八分点", "点"),
        ("得分|分数|score|points", "得分", "分"),
        ("年龄|age", "", "岁"),
    )
]
_HOUSES = re.compile("宫|house|bhava|rules|owns|lord of|aspect|[主掌]管")
_CHART = re.compile(
    r"d-?[0-9]{1,2}|[0-9一二三四五六七八九十]+分盘|本命|行运|流年|过境|natal|navamsh?a|dash?amsh?a|transit"
    r"|从月亮|from (?:the )?moon"
)
_PLANET = re.compile(r"(?:[太月火水木金土罗计][阳亮星睺喉都]|sun|moon|mars|mercury|jupiter|venus|saturn|rahu|ketu)$")


def cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().strip("|").split("|")]


def is_rule(row: str) -> bool:
    return bool(_RULE.fullmatch(row)) and "-" in row


def _worded(cell: str, heading: str, people: tuple[str, ...]) -> str:
    if len(cell) > 32 or not cell.strip("-/ "):
        return cell
    before, after = next(((before, after) for name, before, after in _HEADINGS if name.search(heading)), ("", ""))
    if _NUMBERS.fullmatch(cell) and _HOUSES.search(heading) and after not in ("点", "分"):
        cell = "第" + "、".join(re.findall("[0-9]+", cell)) + "宫"
    if (after.endswith("运") and not _PLANET.search(cell)) or (after in ("点", "分", "岁") and not cell[-1].isdigit()):
        after = ""
    if before == "宫主星" and not _PLANET.match(re.split("[(, ]", cell)[0]):
        before = ""
    if chart := _CHART.search(heading):
        before = {"从月亮": "从月亮算起"}.get(
            chart[0], "从月亮算起" if "moon" in chart[0] else chart[0] + "里"
        ) + before
    if heading in ("你", "you", "对方", "他", "她", "partner", *people):
        before = {"you": "你", "partner": "对方"}.get(heading, heading) + "的" + before
    return before + cell + after


def worded_row(row: str, header: list[str], people: tuple[str, ...] = ()) -> str:
    found = cells(row)
    if len(found) != len(header):
        return row
    worded = [_worded(cell, heading, people) for cell, heading in zip(found, header, strict=True)]
    # With a column for each person, the first cell names what the others give: 你的月亮 金牛座.
    for index, cell in enumerate(worded[1:], 1):
        if header[index] in ("你", "you", "对方", "他", "她", "partner", *people) and "的" in cell:
            worded[index] = cell.replace("的", f"的{found[0]} ", 1)
    return "|" + "|".join(worded) + "|"
