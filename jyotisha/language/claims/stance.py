"""Tells what a sentence asserts about somebody's chart from what it supposes, teaches or denies."""

import re
from bisect import bisect_right

from jyotisha.language.claims.outline import Outline
from jyotisha.language.claims.timing import NOW

PERSONAL = re.compile(r"[你您妳]|[命盘][里中]|[命星]盘|这张盘|\b(?:your?|yours|this chart)\b")
_SUPPOSING = re.compile(
    r"如果|假如|假设|假使|假若|倘若|(?<![主只重])要是|(?<![宛仿])若(?![隐即有干])|是否|是不是|有没有"
    r"|换[作成]是|除非|万一|设想|想象|试想"
    r"|^(?:were|had) (?:your |the )?[BLH]|\b(?:(?<!as )if|suppose|supposing|whether|unless|imagine)\b"
)
_WOULD = re.compile(r"就[会是成在]|便[会是]|[会将][变换落是]|则|\b(?:would|could|might)\b|'d\b")
_GENERAL = re.compile(
    r"一般来[说讲]|一般而言|一般认为|通常来说|传统上|传统[里中认]|古典|经典|古籍|神话|传说|所谓|每个人"
    r"|有些人|有人|任何人"
    r"|一个人的|某人|人人|凡是?[BH]|理论上|每[年隔次逢当]|每[0-9一二两三四五六七八九十]|自然[黄星]"
    r"|^(?![^,]*[作身]为)[^,]*[SHGNB][里中]?的人(?![际生缘脉格品气])|^对于?S?H?S?的?人?[来而][说言]"
    r"|\b(?:in general|generally speaking|traditionally|classical(?:ly)?|myth\w*|(?<!as )some(?:one|body)"
    r"|(?:any|every)(?:one|body)|(?<!as )a person|(?:people|those|natives?) (?:with|who|born|C)|whenever"
    r"|in any chart|natural zodiac|(?:every|each) (?:\w+ )?(?:year|month)s?|times a year"
    r"|(?:spends|takes) (?:about|roughly|around))\b"
)
_WHILE_SO = re.compile("G(?:的时候|时|期间)")
# These make a remark general only in a sentence that never mentions the user.
_OFTEN_GENERAL = re.compile(
    r"比如|例如|譬如|举例|即使|即便|哪怕|就算|只要|无论|不论|不管|(?:占星|传统|体系)学?[里中上]|天然|永远|从不|喜欢"
    r"|^当(?![前下时年天D然])|[SHB](?:的时候|时(?![间期常不])|期间)|[SH](?:并?不|未必)(?:一定|代表|等于|意味|可怕)"
    r"|\b(?:for example|for instance|e\.g|in (?:vedic|indian) astrology|in jyotish|always|is said to|considered)\b"
    r"|^ ?when\b|^an? (?:G |S |H )?B"
)
_DEFINING = re.compile(
    r"(?:称|叫)(?:之?为|作|做)|[就便才]叫|是指|指的是|说的是|意思是|的条件|才算|就算作|定义"
    r"|\b(?:is (?:called|known as|the name|when|formed (?:when|by))|refers? to"
    r"|(?:forms|occurs|arises|happens|applies) when|we call)\b"
)
_ASKS_MEANING = re.compile(
    r"什么(?:是|叫|意思)|是(?:什么|啥)[?。]?$|啥意思|怎么(?:算|形成|来的|理解)|区别|解释|代表什么|意味着什么"
    r"|多少年|多久"
    r"|都[不是很会]|一定|总是|哪些|哪.{0,3}最[强弱]|where .*(?:strong|weak)est|哪个?.{0,3}G|\b(?:always|really)\b"
    r"|\b(?:what(?:'s| is| are) (?:an? |[A-Z]\W*$)|what (?:does|do|would)\b.*\bmean|explain|difference"
    r"|how (?:long|does|is an?))"
)
_ASKS_OF_SELF = re.compile(r"(?<!给)(?<!告诉)我|W|\b(?:my|i|mine|our)\b")
_DENIAL = re.compile(
    r"(?<![是有])(?:不(?:在|是|属于|会|算|再|落|受|带|存在|构成|形成|成|处|照|[与和跟](?=.*B)|同宫|具备"
    r"|(?=[GYZ]))|没(?:有|能|在|落|被|受|[与和跟]|(?=[GYZ照形构进到走]))"
    r"|并[非不未无没]|[尚还从]未|未[曾被受见落形构]|而非|谈不上|算不上|无(?=[YB]))(?![偏仅但只止过少错])"
    r"|(?:\b(?:not(?! only| just| merely)|no(?! doubt| wonder| surprise| accident| coincidence)|never"
    r"|neither|nor|without|rather than|instead of|free (?:of|from)|clear of|lacks?)\b|n't\b)"
)


def denies(words: str) -> bool:
    """Whether the words that lead up to a term deny it."""
    near = " ".join(words.split(" ")[-7:]) if words.isascii() else words[-9:]
    return len(_DENIAL.findall(near)) in ((1, 2) if "nor" in near else (1,))


def asks_in_general(asked: Outline) -> bool:
    """什么叫入旺, or 火星在七宫可怕吗, as against a question about one's own chart."""
    kinds = {term.kind for term in asked.terms}
    supposes = "B" in kinds and bool(kinds & set("HS")) and "D" not in kinds
    named = bool(kinds - set("DRT") or re.search("什么[是叫]|what", asked.text)) and not NOW.search(asked.text)
    return named and not _ASKS_OF_SELF.search(asked.text) and (supposes or bool(_ASKS_MEANING.search(asked.text)))


class Stance:
    """A supposition or a general remark lasts from its first clause until one that speaks of the user."""

    def __init__(self, outline: Outline, *, lesson: bool = False) -> None:
        text = outline.text
        self.personal = bool(PERSONAL.search(text))
        dated = bool(outline.find("D") or NOW.search(text))
        self.teaching = not (self.personal or dated) and (lesson or bool(_DEFINING.search(text)))
        asks = not self.personal and text.rstrip().endswith("?")
        self._starts: list[int] = []
        self._asserted_until: list[int] = []
        supposed = general = False
        for start, end in outline.clauses():
            clause = text[start:end]
            own = bool(PERSONAL.search(clause) or re.search("D|W的?[BLH]|W's", clause))
            supposed = supposed and not (own and not _WOULD.search(clause)) and "D" not in clause
            often = not (self.personal or dated) and _OFTEN_GENERAL.search(clause)
            whenever = _WHILE_SO.search(clause) and not NOW.search(clause)
            general = not own and bool(
                general or often or whenever or _GENERAL.search(clause) or _DEFINING.search(clause)
            )
            # What follows "if you want to move" is asserted; what follows "if Mars is in the 7th" is not.
            until = start if supposed or general or self.teaching or asks else end
            if cue := _SUPPOSING.search(clause):
                until = min(until, start + cue.start() if cue[0].isascii() or cue[0][0] not in "是有" else start)
                supposed = bool(re.search(r"[BLHSGYZ]|生|born|birth|分钟|minute", clause))
            self._starts.append(start)
            self._asserted_until.append(until)

    def asserts(self, at: int) -> bool:
        return not self._starts or at < self._asserted_until[max(0, bisect_right(self._starts, at) - 1)]
