"""A sentence as the rendered page would show it, folded so that one pattern reads every spelling."""

import html
import re
import unicodedata
from functools import lru_cache

from jyotisha.language.numerals import normalise

_LINK = re.compile(r"\[([^\[\]]{0,200})\]\((?:[^\s()]{0,500})( \"[^\"]{0,200}\")?\)")
_TAG = re.compile(r"</?[a-z!][^<>]{0,200}>")
_STRUCK = re.compile(r"~~([^~]{1,200})~~")
# Longer references show as text; and Python refuses to convert thousands of digits.
_ENTITY = re.compile(r"&#?\w{1,32};")
_MARKUP = str.maketrans(dict.fromkeys("*_`\\\u115f\u1160") | dict.fromkeys("꞉ː˸⁚", ":") | {"٪": "%"})
_UNSEEN = {"Cf", "Cc", "Mn", "Mc", "Me"}
_TRADITIONAL = str.maketrans(
    "宮陽陰羅計雙獅處蠍魔寶魚運盤過進轉順駐對沖衝飛詳議項額費贈價儲較選擇稱點餘筆條場態響顯貴難見幫統單績員為長"
    "機漲際異臨護廟擢歸屬掌當現將這們體參盤業財緣頭側啟屆則並沒設爾維衛緊鄰穫獲謂東劃婁畢張軫參觜虛題",
    "宫阳阴罗计双狮处蝎魔宝鱼运盘过进转顺驻对冲冲飞详议项额费赠价储较选择称点余笔条场态响显贵难见帮统单绩员为长"
    "机涨际异临护庙擢归属掌当现将这们体参盘业财缘头侧启届则并没设尔维卫紧邻获获谓东划娄毕张轸参觜虚题",
)


@lru_cache(maxsize=8192)
def _shown(character: str) -> str:
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return "" if unicodedata.category(character) in _UNSEEN else character


# The editor and the gate each ask for every sentence.
@lru_cache(maxsize=16)
def visible_text(sentence: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), sentence)
    # Marks go first, as normalising a long run of them takes quadratic time.
    text = normalise("".join(map(_shown, text)))
    text = _STRUCK.sub(r"\1", _LINK.sub(r"\1\2", text))
    # A renderer may hide a tag or print it, so the text is read without its tags, and then the tags by themselves.
    text = " ; ".join([_TAG.sub("", text), *_TAG.findall(text)])
    text = "".join(map(_shown, unicodedata.normalize("NFD", text))).translate(_MARKUP).translate(_TRADITIONAL)
    text = " ".join(text.split())
    # Spaces beside Chinese characters are typography: 9 点 05 分.
    return re.sub("(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])", "", text)
