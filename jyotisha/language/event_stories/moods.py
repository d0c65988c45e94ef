"""Whether a clause says that its event happened. The patterns expect folded text, with # for dates."""

import re

_SUPPOSED = re.compile(
    "(?:如果|假如|假设|假使|(?<![主只需重])要是|若是|倘若|万一|要不是|早知道)(?!我?(?:没有?)?记|.{0,6}也?算"
    "|.{0,3}说大事)"
    r"|就好了|该多好|\b(?:if(?! i (?:remember|recall)| memory| that counts| it counts)|wish|suppose|imagine)\b"
    r"|^ ?had i\b"
)
_INTENDED = re.compile(
    "计划|打算|准备|筹备|预计|预产期|考虑|希望|盼|期待|争取|目标|本来|原本|原定|原计划|本[该应想]|[该应]当"
    "|按[理说]|(?<!应)该|申请|报名|说好|约好|商量|纠结|犹豫"
    "|(?<![没不回理梦思联想])想(?![起想到了]|不到|一[下想]|应该|大概|是)|(?<![主重需只必紧])要(?!的|说)"
    "|(?<![机社学开一那这晚约体年工])会(?![计儿所议员])|即将|将要"
    r"|\b(?:plan(?:s|ned|ning)?|hop(?:e|ed|ing)|want(?:s|ed)?|intend\w*|consider\w*|(?:supposed|meant|going"
    r"|about|due|set"
    r"|ready|tried|trying|scheduled|applied) (?:to|for)|th(?:ought|inking) (?:about|of)|talked about|gonna"
    r"|will|would|might"
    r"|(?:could|should)(?: have|'ve)?)\b|'ll\b"
)
_UNREAL = re.compile(
    "差一?点(?!就?(?:没命|死|丢了?命))|险些|几乎|差些|快要|以为|说(?:可能|是要|要)|怀疑|疑似|误诊|担心|害怕|怕"
    "|梦[见到]|建议|[劝催逼叫让]着?我|闹着?$|拒绝|放弃|错过|取消|推迟|躲过|逃过|避免|有机会|有一?[个次]$|提过"
    "|(?:你|算命|大师|师傅|先生|盘|八字).{0,4}[说讲算]|听说|不记得|不确定|不知道|参加了?.{0,6}$(?<!#)(?<=的)|伴[娘郎]"
    "|已经|早就|还在|正在|还是在|(?<![现是实])在$|一直(?!到)"
    r"|\b(?:(?:almost|nearly)(?! died)|close to|narrowly|dream(?:ed|t)|afraid|feared|worried|thought"
    r"|turned down|declined|offered"
    r"|cancel+ed|called off|postponed|avoided|dodged|survived the|attended|you said|astrologer|predicted|recommended"
    r"|already|still)\b"
)
_DENIED = re.compile(
    "(?<![淹埋])没(?!有?想到|多久|几|过多久|过几|办法|法|钱|事|忍住|了|有?记错|错|考[上好])|[从并尚还]未|未曾"
    "|不曾|(?<!不得)不(?:[想敢肯愿能算再曾用需必]|是(?!#)|$)"
    r"|\b(?:never|not(?! (?:long|until|sure|#))|no(?= \w*$)|without|neither|nor|didnt|havent|wasnt)\b"
    r"|n't\b(?! until| #)"
)
# What follows these did happen, whatever was hoped or denied before them.
_AFTER_ALL = re.compile(
    "终于|总算|最[后终]|结果|但|可是|不过|却|于是|只好|还是|后来|实际|没想到|才(?!怪)|(?<![点些早])就(?!好了)"
    r"|\b(?:but|finally|eventually|instead|ended up|so)\b"
)
_UNDONE_AFTER = re.compile(
    "^.{0,2}(?:没有?[^,。;]{0,2}成|没[做去买办结离]|未[遂果]|的?(?:计划|打算|念头|想法|机会|冲动|事.{0,2}(?:黄"
    "|算)了)|是不可能|[信书]|申请|面试|取消|推迟|泡汤)"
    r"|^ (?:scare|plans?|offer|(?:was|got) (?:cancel+ed|called off|postponed)|fell through|never happened)\b"
)
_TAKEN_BACK = re.compile(
    "没有?(?:[^,。;]{1,2}成(?!功?为)|[去做买走结离辞搬动换分]了?$|[裁轮]到我|发生)|(?:结果|其实|并"
    "|根本)并?没有?$|取消|推迟|泡汤|告吹|作罢|反悔|黄了|虚惊|误诊|乌龙|复查.{0,2}没事|被拒|放弃了$|拒绝了$"
    "|挽留|没批|退了定金"
    "|不是我(?![的想])|没我的?事|开玩笑|骗你|才怪|签证?.{0,2}(?:没下来|被?拒)"
    r"|\b(?:fell through|(?:called|call) (?:it )?off|cancel+ed|turned it down|backed out|false alarm|just kidding|jk"
    r"|(?:didn'?t|never) (?:go(?! well)|happen|take it|do it)|not me)"
)
_VISIT = re.compile("玩|旅[游行]|出差|度假|蜜月|探亲|散心|[待呆住]了.{1,3}(?:天|周|礼拜|星期)")
_ASKED = re.compile(
    "(?<![算行])(?<!可以)(?<![对是])吗|会不会|能不能|该不该|要不要|是不是|是否|能否|有没有|适不?适?合|什么时候"
    "|何时|怎么样|如何|为什么|为啥|好不好|对不对|运势"
    r"|^ ?(?:(?:when|why|what|how|where) )?(?:will|would|did|do|does|can|could|should|am|was|is) (?:i|my|we|it|there|#)"
)


def supposes(clause: str) -> bool:
    return bool(_SUPPOSED.search(clause))


def intends(lead: str) -> bool:
    return bool(_INTENDED.search(_after_last_turn(lead)))


def turns(clause: str) -> bool:
    """Whether the clause turns from what might have been to what was."""
    return bool(
        re.match(" ?(?:结果|但|可是|可惜|不过|后来|最[后终]|实际|事实|其实|but|instead|in the end|in fact)", clause)
    )


def asks(clause: str) -> bool:
    """Whether the clause asks about its event. 算吗 and 对吧 only ask whether a told one counts."""
    return bool(_ASKED.search(clause))


def denies(lead: str, tail: str) -> bool:
    """Whether the words on either side of an event make it a plan, a near miss, hearsay, a state or a denial."""
    lead = _after_last_turn(lead)
    return bool(_INTENDED.search(lead) or _UNREAL.search(lead) or _DENIED.search(lead) or _UNDONE_AFTER.search(tail))


def takes_back(clause: str) -> bool:
    """Whether a clause with no event of its own undoes the one before it: 最后没去成."""
    return bool(_TAKEN_BACK.search(clause))


def is_a_visit(clause: str) -> bool:
    """Whether a clause shows that going somewhere was no move: 玩了一个礼拜."""
    return bool(_VISIT.search(clause))


def _after_last_turn(lead: str) -> str:
    return _AFTER_ALL.split(lead)[-1]
