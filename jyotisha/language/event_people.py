"""Whom a clause is about. The patterns expect folded text."""

import re
from enum import Enum, auto


class Who(Enum):
    SELF = auto()
    PARTNER = auto()
    FORMER_PARTNER = auto()
    CHILD = auto()
    PRONOUN = auto()
    OTHER = auto()


_NAMES = {
    Who.FORMER_PARTNER: r"前(?:[男女]朋?友|[夫妻任])|\bex(?:[ -](?:wife|husband|girlfriend|boyfriend))?\b",
    Who.PARTNER: "老[公婆伴]|丈夫|妻子|爱人|(?<=我)先生|(?<=我家)先生|太太|夫人|(?<!儿)媳妇|对象|[男女]朋?友"
    "|未婚[夫妻]|另一半|队友|初恋"
    r"|孩子?他?[爸妈]|\b(?:wife|husband|hubby|partner|spouse|girlfriend|boyfriend|gf|bf|fiancee?)\b",
    Who.OTHER: "外?孙[子女]|外孙|侄[子女]|外甥女?|儿媳妇?|女婿|[表堂][哥姐弟妹兄]|父母|[父母]亲|家[父母人]"
    "|岳[父母]|丈母娘|老丈人|公[公婆]"
    "|外[公婆]|祖[父母]|[爸妈爹爷哥姐弟妹叔舅姑姨婶嫂婆姥]|奶奶|兄弟|大伯|亲戚|闺蜜|[朋室舍战好网]友|发小"
    "|同[事学桌]|邻居|老[板师乡]|领导"
    "|上司|老人|长辈|家里人|房东|合伙人|客户|别人|人家|大家|很多人|徒弟|下属|哥们儿?"
    "|(?<![一-鿿])[小老][王李张刘陈杨赵黄周吴]|[猫狗]|宠物"
    r"|\b(?:grand\w+|(?:mother|father|mom|mum|dad|parent|sister|brother|sibling|aunt|uncle|cousin|niece|nephew|friend"
    r"|colleague|co-?worker|roommate|flatmate|neighbou?r|classmate|in-law|dog|cat)s?|folks|everyone|sis|bro"
    r"|bestie|buddy|mate|boss)\b",
    Who.CHILD: "孩子|小孩|儿子|女儿|闺女|宝宝|娃|老[大二三]|[大二三]宝|吞金兽|神兽|[头二三]胎|双胞胎|龙凤胎|小棉袄"
    r"|\b(?:(?:son|daughter|kid|twin|boy|girl)s?|child(?:ren)?|baby|firstborn|eldest|oldest|youngest)\b",
    Who.PRONOUN: r"(?<!其)[他她]们?|\b(?:he|she|they)\b",
    Who.SELF: r"我们|我俩|咱们?|俺|本人|自己|我|全家|一家人?|\b(?:i|we|me|us)\b",
}
PERSON = "(?:{})".format("|".join(f"(?:{words})" for words in _NAMES.values()))
_PERSON = re.compile("|".join(f"(?P<{who.name}>{words})" for who, words in _NAMES.items()))
_OWNS = re.compile(
    "(?:'s?)?(?:的|家|们|那|一?个|一位|[大小二三老好亲]|高中|大学|最好的| |little|older|first|second){0,4}"
)
# The one after these is company or a cause, and the clause stays the speaker's: 跟朋友合伙, 被老板炒了.
_BESIDE = re.compile(
    "(?:[跟和与同随被因离经靠]着?|因为|为了?|通过|带着?|照顾|认识了?|遇到了?)(?:一?个|几个|现在的)?$"
    r"|\b(?:with|by|to|from|near|(?<=\w )and|met|of)(?: (?:my|our|a|an|the|some)(?: \w+)?)? $"
)


def people_in(words: str) -> list[tuple[Who, int, int]]:
    """Each person and where they are named. 我姐的女儿 is one person, and no child of the speaker's."""
    people: list[tuple[Who, int, int]] = []
    for match in _PERSON.finditer(words):
        who, start = Who[str(match.lastgroup)], match.start()
        if people and who != Who.SELF and _OWNS.fullmatch(words, people[-1][2], start):
            owner, start, _ = people.pop()
            is_ours = owner == Who.SELF or (who == Who.CHILD and owner in (Who.CHILD, Who.PARTNER))
            who = who if is_ours or owner == who != Who.PARTNER else Who.OTHER
        people.append((who, start, match.end()))
    return people


def subject_of(words: str) -> Who | None:
    """Who acts in the words that lead up to an event. None if they name nobody."""
    people = people_in(words)
    acting = [who for who, start, _ in people if not _BESIDE.search(words, max(start - 30, 0), start)]
    # 爸妈带我搬到广州, 老公跟我离婚: the speaker is taken along, or is the other party.
    is_involved = any(
        who == Who.SELF and re.search("(?:[跟和与把带送向陪]着?|and )$", words[:at]) for who, at, _ in people
    )
    if is_involved and not re.search("我(?:说|讲|借)", words):
        return Who.SELF
    return acting[-1] if acting else None


def taken_along(words: str) -> Who | None:
    """The one who is taken somewhere, and so the patient or the pupil: 带儿子去做手术."""
    return next((who for who, start, _ in people_in(words) if re.search("带着?$", words[:start])), None)
