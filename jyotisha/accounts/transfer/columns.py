"""The headings that a sheet's columns may have, in Chinese and in English."""

import re

from jyotisha.language.numerals import normalise

_HEADINGS = {
    "name": "(full|client|person|nick)?name|person|client|姓名|名字|名称|昵称|称呼|客户(姓名)?|命主",
    "date": "(birth)?date(ofbirth|time)?|birthday|dob|born|([公阳新]历)?(出生)?(日期|年月日|生日)",
    "lunar_date": "lunar(birth)?(date|day)|[农阴]历(出生)?(日期|生日)?",
    "time": "(birth|local)?time(ofbirth)?|tob|(出生)?(时间|时刻|时辰)|生辰",
    "year": "(birth)?year|(出生)?年份?",
    "month": "(birth)?month|(出生)?月份?",
    "day": "day|出生日|日",
    "hour": "hours?|小?时",
    "minute": "min(ute)?s?|分钟?",
    "calendar": "calendar|历法|日历",
    "place": "(birth)?(place|city|town|location)(ofbirth)?|pob|出生(地[点区址]?|城市)|地点|地址|城市|市",
    "province": "state|province|省份?",
    "country": "country|国家",
    "latitude": "lat(itude)?|纬度",
    "longitude": "lo?ng|lon(gitude)?|经度",
    "zone": "(time)?zone|tz|时区",
    "offset": "(utc|gmt)?offset|utc偏移|时差",
    "margin": "margin|accuracy|误差",
    "ayanamsa": "ayanamsh?a|岁差",
    "node": "(lunar)?node|交点",
}
_TRADITIONAL = str.maketrans("時間點區緯經曆農陽陰稱國誤歲", "时间点区纬经历农阳阴称国误岁")


def columns_in(cells: list[str]) -> dict[str, int]:
    """A remark in brackets, such as a unit, is passed over unless it says that the dates are lunar."""
    found: dict[str, int] = {}
    for index, cell in enumerate(cells):
        words = normalise(cell).translate(_TRADITIONAL)
        bare = re.sub(r"\(.*\)|\[.*\]|[\W_]", "", words)
        name = next((name for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, bare)), "")
        if name:
            found.setdefault("lunar_date" if name == "date" and re.search("[农阴]历|lunar", words) else name, index)
    return found
