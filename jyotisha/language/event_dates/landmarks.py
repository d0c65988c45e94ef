"""Years named after what everyone lived through: 汶川地震那年, "the year covid hit"."""

from jyotisha.language.event_dates.fragments import Rule, whole_number
from jyotisha.language.event_dates.parts import Anchor, Months, Parts

_PANDEMIC = "(?:新冠(?:疫情|肺炎)?|疫情|口罩)"
_COVID = "(?:covid(?:-?19)?|corona(?:virus)?|the pandemic)"

# Year, Chinese name, English name.
_LANDMARKS = [
    (1976, "唐山大?地震", "the tangshan earthquake"),
    (1997, "香港回归", "the hong kong handover"),
    (1998, "(?:九八|98)年?(?:大?洪水|抗洪)|长江大?洪水|法国世界杯", "the france world cup"),
    (1999, "澳门回归|(?:921|九二一)大?地震", "the macau handover"),
    (2001, "911(?:事件)?|(?:北京)?申奥成功|(?:中国)?(?:加入wto|加入世贸)", "9/11"),
    (2002, "(?:韩日|日韩)世界杯", "the korea world cup"),
    (2003, "非典|sars|沙士|神舟五号(?:上天)?|杨利伟上天", "sars"),
    (2004, "雅典奥运会?|(?:印度洋|印尼|南亚)大?海啸", "the athens olympics"),
    (2006, "德国世界杯", "the germany world cup"),
    (2008, "(?:汶川|四川|5\\.?12)大?地震|(?:北京|08)?奥运会?|(?:南方)?[闹大]?(?:雪灾|冰灾)", "the beijing olympics"),
    (2008, "(?<!亚洲)金融(?:危机|海啸)", "the (?:sichuan|wenchuan) earthquake|the financial crisis|lehman"),
    (2010, "(?:上海)?世博会?|广州亚运会?|南非世界杯|玉树大?地震", "the (?:shanghai expo|south africa world cup)"),
    (2011, "日本(?:大地震|大?海啸)|福岛核(?:事故|泄漏)", "fukushima"),
    (2012, "伦敦奥运会?|(?:玛雅)?世界末日", "the london olympics"),
    (2013, "(?:雅安|芦山)大?地震", "the ya'an earthquake"),
    (2014, "巴西世界杯|马航(?:失联|失踪|出事)", "the brazil world cup"),
    (
        2016,
        "里约奥运会?|杭州g20(?:峰会)?|(?:全面)?(?:放开|开放)二[胎孩]",
        "the (?:rio olympics|brexit (?:vote|referendum))",
    ),
    (2018, "俄罗斯世界杯", "the russia world cup"),
    (
        2020,
        f"{_PANDEMIC}(?:刚刚?|最|一)?(?:开始|[爆暴]发|来|起来|初期?)?|武汉(?:封城|疫情)",
        f"{_COVID}|the first lockdown",
    ),
    (2021, "东京奥运会?|(?:郑州|河南)(?:暴雨|大水|水灾|发大水)|建党(?:一?百|100)周?年", "the tokyo olympics"),
    (2022, "(?:北京)?冬奥会?|上海(?:封城|封控)|卡塔尔世界杯", "the (?:qatar world cup|shanghai lockdown)"),
    (2023, "杭州亚运会?", "the hangzhou asian games"),
    (2024, "巴黎奥运会?", "the paris olympics"),
]

_WHEN = "的?(?:[那这同]一?年|当年|那会儿?|那阵子?|那段时间|的时候|期间|时(?![间期代候]))"
# Olympics and expos recur, so without a host they count only at the start of a clause or after a word such as 是.
_UNQUALIFIED = "(?:(?<![一-鿿])|(?<=[我是在就得概约像们后])|(?!奥运|世博|冬奥))"
# These lasted for years, so "during" them names none.
_LONG = f"(?!{_PANDEMIC}的?(?:期间|时|那会|那阵|那段))"
_BEGAN = "(?:hit|started|began|broke out|struck|happened|collapsed)"


def _in(year: int) -> Parts:
    return Parts(Anchor("landmark", year))


def _rules(year: int, chinese: str, english: str) -> list[Rule]:
    name = f"{_UNQUALIFIED}(?:{chinese})"
    during = "" if _COVID in english else f"|during (?:{english})"
    return [
        (f"{name}(?:[以之]?前的?[那一]{{1,2}}年|的前一年)|\\bthe year before (?:{english})", _in(year - 1)),
        (f"{name}(?:[以之]?后的?(?:一|第[二2])年|的?[次后]一?年)|\\bthe year after (?:{english})", _in(year + 1)),
        (f"{name}的?(?:第|头(?=一))([一二三123])年", lambda count: _in(year + whole_number(count) - 1)),
        (f"{_LONG}{name}{_WHEN}", _in(year)),
        (
            rf"\b(?:the (?:same )?year (?:of |as )?(?:{english})(?: {_BEGAN})?|when (?:{english}) {_BEGAN}{during})"
            rf"|(?:(?<=spring )|(?<=summer )|(?<=autumn )|(?<=fall ))of (?:{english})",
            _in(year),
        ),
    ]


_SPECIAL: list[Rule] = [
    # China's restrictions ended in December 2022, and people name either year after that.
    (f"(?:{_PANDEMIC}刚?(?:放开|解封|结束)|刚放开){_WHEN}", Parts(Anchor("landmark", 2022), Months(12, 24))),
    (f"{_PANDEMIC}(?:刚刚?(?:开始|[爆暴]发|来)|初期|一来|一开始)(?:{_WHEN})?", _in(2020)),
    (rf"\b(?:the )?(?:first year of|start of|beginning of) {_COVID}|\b(?:during|in) the first lockdown", _in(2020)),
    (rf"\b(?:the )?second year of {_COVID}", _in(2021)),
]

LANDMARKS: list[Rule] = [*_SPECIAL, *(rule for landmark in _LANDMARKS for rule in _rules(*landmark))]
