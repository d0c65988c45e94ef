"""The words that make a tie something other than a placement. With none of them, a body is *in* what it is tied to."""

import re

IN, ASPECTS, RULES, WITH, OPPOSITE, EXCHANGE, HOSTED = (
    "in",
    "aspects",
    "rules",
    "with",
    "opposite",
    "exchange",
    "hosted",
)
LINKED = "linked"  # Any of the above.
MUTUAL = "mutual"  # An aspect in either direction.
SHINES = "shines"  # In, or aspects.
NOTHING = ""

_DETERMINERS = r"(?:着|了|的|是|你|您|W|'s|C|G|整个|这个|那个| |your|the|both|over|an?\b|natal|own)*"
LOCATIVE = re.compile(
    r"(?<![现正存实所好自])在|正在(?=[你第]|$)|[落坐居驻栖临踞]|(?<![对关由等属至])于|(?<![收投加介深])入|进"
    r"|飞[到往]|[来走回移转退行跑搬][到至]|[经走穿路]过|行经|占据|[镇把]守|守[在着]"
    r"|\b(?:in|into|inside|within|through|at|across|sits?|sitting|occup\w+|placed|posited|tenants?|enter\w*"
    r"|cross\w*|reach\w*|visit\w*)\b"
)
ASPECT = re.compile(
    r"V|(?<![按依对关参])照(?![顾料亮耀进样理])|相位|[注凝直俯审对]视|目光|视线|眼神|[盯瞪望]"
    r"|(?<![来查])看[着向到护顾住]|[对正直遥]冲|冲[着向克击]|[刑拱]|投[射向来去]|[映辐]射|遥[遥相控]|隔空"
    r"|俯瞰|眺|虎视|把光|光[打束]"
    r"|\b(?:aspect\w*|gaz\w+|glanc\w+|drishti|look(?:s|ing)|watch\w*|star(?:es?|ing)|eyes?|sight|oppos\w+"
    r"|fac(?:es|ing)|beam\w*|rays?|casts?|casting|trin(?:es?|ing)|squar\w+|glar\w+)\b"
)
_SHINES = re.compile(
    r"照[亮耀进]|点亮|光芒|\breach(?:es|ed)?\b|\b(?:shin\w+ (?:on|upon|onto)|light\w* up|illumin\w+)\b"
)
RULE = re.compile(
    r"掌[管控舵握]|主[管宰掌理]|(?<![不尽])管(?!理[层者能])|统[领管辖治]|执掌|司掌|[所分]管|负责|守护|拥有"
    r"|当家|做主|主[星人]|领主|名下|辖区|掌着|大权|打理|房东|东家|钥匙|手[里中]|(?<![回])归(?!来)"
    r"|\b(?:rul(?:es?|ed|ing|ers?|ership)|own(?:s|ed|ing|er)|govern\w*|lord(?:s|ship)?|in charge of|landlord"
    r"|steward|custodian|presid\w+|answers? to|belongs? to|keys? (?:to|of))\b"
)
_RULES_NEXT = re.compile(rf"(?:{RULE.pattern})(?: of)?(?:[^,的]{{0,6}}的)?{_DETERMINERS}$")
VAGUE = re.compile(
    r"影响|激活|引动|触[动发及]|启动|带[来给动]|加持|支[持撑]|[护庇]佑|保护|守护|滋[养润]|呼应|牵[动连扯]"
    r"|关[联系]|联[系动结]|连[接结在起着]|[有相]关|作用|眷顾|考验|压力|能量|力量|强化|增强|削弱|冲击"
    r"|[让使令给为替帮]"
    r"|\b(?:influenc|affect|activat|trigger|support|bless|protect|touch|energi[sz]|strengthen|weaken"
    r"|stead[iy]|link|connect|ti(?:es?|ed)\b|bring|lend|mak(?:es|ing)|giv|help|colou?r|test|afflict|pressure"
    r"|stir|boost|benefit|highlight|emphasi|relat)"
)
SIGNIFIES = re.compile(
    r"[征象指]示?象?星|代表|象征|对应|意味|好比|[就好]?像是?(?!.*[落坐在])|比起?(?![较如])|不如|不同|区别"
    r"|朋友(?!圈)|友星|敌[人星]|友好|敌对|天敌|功能|[吉凶]星|喜欢|成熟"
    r"|\b(?:karakas?|signif\w+|indicat\w+|represent\w*|stands? for|symboli\w+|correspond\w*|than|unlike"
    r"|versus|vs|differ\w*|friend(?:s|ly)?|enem(?:y|ies)|G for|matur\w+)\b"
)
LISTING = re.compile(
    r"(?:[要先再还得需来去们主]|看.{1,6})看(?![着向到护顾住])|^看|参考|关注|留意|观察|结合|考虑|分析|包括"
    r"|涉及|取决|关键|重点|重心|焦点|主题|课题|答案|问题|线索|核心|说到|至于|关于|聊聊|说说|讲讲"
    r"|\b(?:look(?:ing)? (?:at|to)|consider\w*|check\w*|examin\w+|read|weigh|focus|key|theme|depends?|as for"
    r"|about|turn(?:ing)? to|includ\w+|involv\w+|matters?)\b"
)
TOGETHER = re.compile(
    r"同(?![时样意情事学伴龄])|合[相于在体]|相[合会遇伴逢聚守拥依邻]|[会汇结]合|[交相]汇"
    r"|一[起块同处](?![推发使给为帮把让带影决构形作照拉托])"
    r"|并[肩排坐列立]|[挤挨贴缠抱搂聚凑黏粘绑捆]|[携牵联]手|[作为陪做]伴|陪|身[边旁]|旁边|紧[邻靠随跟]"
    r"|靠[得近着]|[离走][得的]?.{0,4}近|[遇碰撞][上到见头面]|共[处居享用守]|依偎|邻居|室友|纠缠"
    r"|\b(?:conj\w*|together|with|alongside|beside|next to|join\w*|shar\w+|\w*mates|neighbou?rs|side by side"
    r"|same (?:sign|house|room)|company|accompan\w+|close to|meets?|meeting|pair\w*|unit(?:e|es|ed)"
    r"|combin\w+|huddl\w+|hand in hand|shoulder|on top of|flank\w*|fus\w+|merg\w+)\b"
)
_OPPOSITE = re.compile(
    r"对[冲望视面宫峙坐分]|相[对望冲]|互[相]?[照望]|\b(?:oppos\w+|fac(?:e|es|ing) (?:each other|one another)"
    r"|across from)\b"
)
_EXCHANGE = re.compile(r"互[换容溶]|交换|\b(?:exchang\w+|swap\w*|mutual reception|each other's)")
_HOSTS = re.compile(r"(?:[主掌]管|守护)?的(?:星座|星宿|家|宫位)|'s (?:sign|house|nakshatra|star)")
PASSIVE = re.compile(r"被|[受得]到?|获|有|来自|\b(?:by|receiv\w+|under|gets?|has|from)\b")
OCCUPIES = re.compile(
    r"坐[镇守落着阵]|[落住站藏待][着有了]|入[驻住座]|[进镇]驻|驻[守扎]|[镇把]守|落[入座]|也在(?=$|[。,])"
    r"|聚[集着]|\b(?:occupied|tenanted|holds?|hosts?|contains?|houses|home to)\b"
)
# 掌管事业的 in 落在掌管事业的第10宫 describes the house, and says nothing of the planet.
_DESCRIPTION = re.compile(
    r"(?:掌管|主管|代表|象征|负责|关乎|关于"
    r"|专?[管看主])(?!着?[你您W]?的$)(?:(?![掌主]?管)[^的,]){1,14}的(?:那个|那颗)?$"
)


COUNTED_FROM = re.compile("(?:[从以自].{0,3})?[BHR][^,的]{0,4}的?$")


def undescribed(lead: str) -> str:
    rest = _DESCRIPTION.sub("", lead)
    return lead if rest != lead and not rest and re.match("[掌主]?管着?[你您]", lead) else rest


def to_place(lead: str, tail: str, kind: str) -> str | None:
    """How the words before and after a place tie it to a body that came earlier. None if they do not say."""
    lead = undescribed(COUNTED_FROM.sub("", lead))
    if re.search(r"(?:[从自]|\bfrom )(?:你的?|your |the |C ?)*$", lead):
        return IN
    if _RULES_NEXT.search(lead):
        return LINKED if kind == "H" and re.search("守护|掌控|presid(?!.*lord)", lead) else RULES
    located = [match.end() for match in LOCATIVE.finditer(lead)]
    aspect = [match.end() for match in ASPECT.finditer(lead)]
    if _SHINES.search(lead):
        return SHINES if kind == "H" else IN
    if aspect and not (located and located[-1] - aspect[-1] > (5 if not lead.isascii() else 16)):
        return ASPECTS
    if not located:
        if re.match(r"(?:[和与、][HS])*(?:的|之)(?:主|守护|领主|当家|掌)", tail):
            return RULES
        if SIGNIFIES.search(lead.replace("对应你", "")) or SIGNIFIES.search(tail[:8]) or LISTING.search(lead):
            return NOTHING
        if re.search("[对向朝与和跟给]", lead) and ASPECT.search(tail):
            return ASPECTS
    vague = [match.end() for match in VAGUE.finditer(lead)]
    if vague and not (
        located
        and not re.search("影响|压力|能量|力量|作用|influenc|effect|energy", lead)
        and located[-1] > vague[-1]
        and not re.search("into|[进入到]", lead)
    ):
        return LINKED if kind == "H" else IN
    if not located and re.search("[对与和跟]", lead) and VAGUE.search(tail):
        return LINKED
    return IN if located else None


def from_place(gap: str, tail: str) -> str:
    """How the words between a place and a later body, and those after the body, tie the two."""
    gap, near = undescribed(gap), tail[:14]
    if (
        re.match("来[说讲]|而言", gap)
        or SIGNIFIES.search(gap)
        or LISTING.search(gap)
        or re.fullmatch(r"[、和与及跟]|以及| ?(?:and|or) (?:the |your )?", gap)
    ):
        return NOTHING
    if (
        ASPECT.search(gap)
        or re.match("[^,]{0,4}(?:相位|V)", near)
        or (ASPECT.search(near) and not re.search("[HSB]", tail) and not OCCUPIES.search(gap))
    ):
        return ASPECTS
    if (
        RULE.search(gap)
        or (re.match("的|'s", near) and re.search(f"{RULE.pattern}|to run", near))
        or ("由" in gap and not OCCUPIES.search(near))
    ):
        return RULES
    if not OCCUPIES.search(gap + near) and (VAGUE.search(gap) or (VAGUE.search(near[:5]) and PASSIVE.search(gap))):
        return LINKED
    return IN


def between_bodies(words: str, tail: str = "") -> str | None:
    """The tie that some words name between two bodies. `tail` follows the second of them."""
    if _HOSTS.match(tail):
        return HOSTED
    words += " " + tail
    tests = (EXCHANGE, _EXCHANGE), (OPPOSITE, _OPPOSITE), (ASPECTS, ASPECT), (SHINES, _SHINES), (WITH, TOGETHER)
    found = next((relation for relation, cue in tests if cue.search(words)), None)
    return (
        LINKED
        if re.search("呼应|[关联]系|关联|连[接结]|\\b(?:link|connect)", words) and found in (None, ASPECTS, WITH)
        else found
    )
