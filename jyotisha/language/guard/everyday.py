"""Finds the figures in a reading that claim nothing: the user's own, and those of advice and idioms."""

import re

from jyotisha.language.claims.counts import BINDUS

_OF_THE_SKY = re.compile(
    r"[出降]生|(?<![发产人学])生[于在时辰]|上升|命宫|[星命]盘|校正|时辰|吉时|凶时|罗[睺喉]|日[出落]|月亮|星宿"
    r"|\b(?:born|birth|ascendant|lagna|rising|chart|rectif\w+|rahu|sunrise|sunset|muhurta|auspicious|moon|nakshatra)\b"
)
_ROUTINE = re.compile(
    r"[睡眯]|[起上]床|躺|[休歇作]息|熬夜|[熄关]灯|醒|手机|屏幕|电脑|消息|邮件|[上下加]班|收工|散步|走走|[跑锻]"
    r"|运动|冥想|[打静]坐|[吃喝饭餐茶]|咖啡|进食|泡脚|晒|闹钟|早起|每[天晚日周]|固定"
    r"|\b(?:sleep\w*|asleep|bed\w*|wak\w+|get up|lights|phone|screens?|laptop|e-?mails?|walk\w*|exercis\w+"
    r"|meditat\w+|eat\w*|dinner|lunch|breakfast|meals?|coffee|caffeine"
    r"|alarm|rest|wind\w* down|(?:log|switch|clock)\w* off|(?:stop|finish|leave) work\w*|routine|daily"
    r"|(?:every|each) (?:day|night|morning|evening))\b"
)
_CHANCE = re.compile(
    r"[概几机]率|可能性|把握|胜算|成功率|吻合|匹配|契合|准确|可信|置信|[涨升增]"
    r"|\b(?:chances?|odds|likel\w+|probab\w+|confiden\w+|certain|sure|accura\w+|match\w*|fit|compatib\w+"
    r"|ris(?:e|es)|grow\w*|increas\w+)\b"
)
_SHARE = re.compile(
    r"留|存|攒|储蓄|拿出|[分划拨][出给配走]|预算|开[支销]|支出|[精余]力|力气|饱|时间|心思|放在|用[在来于]|做到"
    r"|完美|控制在|不超过|说[到话]|靠|努力"
    r"|\b(?:sav(?:e|ing)|aside|keep|reserve|budget|spend\w*|effort|energy|give|giving|aim|leave|put|enough"
    r"|perfect|full|rule)\b"
)
_QUOTING = re.compile(r"你(?:说|提到|讲|记得|告诉|填|写)|\byou (?:said|say|mention|gave|told|remember|recall|wrote)")
_WHOLLY = re.compile(r"百分之?百|(?<![0-9.])100 ?(?:%|per ?cent)|(?:a|one) hundred per ?cent")
_NOT_WHOLLY = re.compile(r"[不没无别未非]|\b(?:no|not|never|nothing|nobody|cannot)\b|n't")
_PROBABLY = re.compile(r"(?<![有到达近约七])八成(?=[是会要也就能得还都])")
_COUNTED = re.compile(
    r"(?<![0-9:])(?:[0-9]{1,2}|[一二三四五六七八九十]{1,3})个?点(?![0-9半钟一二三四五六七八九十])|八分点"
)


def without_idioms(text: str) -> str:
    """Also without bindus, whose 22点 is no hour."""
    if BINDUS.search(text) or re.search("宫[^,。]{0,6}(?:有|拿到|得到?)[0-9]{2}点", text):
        text = _COUNTED.sub("#", text)
    if _NOT_WHOLLY.search(text) or not _CHANCE.search(text):
        text = _WHOLLY.sub("#", text)
    return _PROBABLY.sub("#", text)


def is_routine(text: str) -> bool:
    """晚上11点前睡."""
    return bool(_ROUTINE.search(text)) and not _OF_THE_SKY.search(text)


def is_share(text: str) -> bool:
    """留两成余力."""
    return bool(_SHARE.search(text)) and not _CHANCE.search(text) and not _OF_THE_SKY.search(text)


def may_repeat(text: str) -> bool:
    """A time that the user typed is not thereby their birth time."""
    return bool(_QUOTING.search(text)) or not _OF_THE_SKY.search(text)
