from datetime import timedelta

import pytest

from jyotisha.language import messages
from jyotisha.language.clock import read_clock
from jyotisha.problems import Problem

READ = {
    "00:00:00": "0:00|00:00|0000|零点|0点整|12 am|12:00 AM|凌晨12点|凌晨零点",
    "00:20:00": "凌晨0点20分|凌晨12点20|12:20am|12.20 a.m.|0:20 AM|零点二十|0020|早上0点20|夜里0点20"
    "|12:20 in the morning",
    "00:30:00": "half past midnight|凌晨12点半|零点半|午夜0点30分|00:30 AM",
    "00:45:00": "凌晨差一刻一点|quarter to one am",
    "02:00:00": "半夜两点|夜里2点|凌晨兩點鐘|2 at night|后半夜2点|深夜2点|2am|2 AM at night",
    "09:00:00": "9|9点|九点整|九點正|早9点|大约早上9点左右|9 o'clock|at nine in the morning|9h|about 9am|9时",
    "09:05:00": "9:05|９：０５|09 : 05|905|0905|9.05|9 05|9h05|9:5|九点零五|九点五分|9点05|9点过5分|上午 9 點 05 分"
    "|AM 9:05"
    "|9:05a|nine oh five am|five past nine|0905 hrs|9:05分|09时05分|早上九点〇五分出生",
    "09:05:30": "09:05:30|9点5分30秒|9:05:30 am",
    "09:15:00": "九点一刻|9点1刻|a quarter past nine|nine fifteen|九点十五",
    "11:30:00": "中午11点半|上午十一点半|half past eleven",
    "12:00:00": "noon|12 noon|midday|正午|中午12点|中午十二点整|12pm|12:00",
    "12:30:00": "中午12点半|下午12:30|12:30 P.M.|half past noon|十二点三十",
    "13:10:00": "中午1点10分|下午一点十分|1:10pm|13:10 pm|下午13点10分",
    "15:45:00": "下午三点三刻|下午差一刻四点|下午4点差15分|quarter to four in the afternoon|three forty-five pm|345pm"
    "|3:45 下午",
    "15:05:00": "15点5分|下午三点零五|3.05 p.m.|１５：０５|下午3點5分|15h05|PM 3:05|午后3点05|15点05分整",
    "18:00:00": "傍晚6点|黃昏六點|晚6点|6 in the evening|十八点|18時",
    "23:30:00": "晚上11点半|半夜十一点半|夜里11:30|深夜23:30|11:30 at night|二十三点三十分|廿三点半",
    "23:55:00": "晚上差五分十二点|23.55",
    "24:00:00": "24:00|24点|2400|晚上24点|晚上十二点|二十四点整",
}
REFUSED = {
    messages.UNREADABLE_TIME: "|早上|中午|八点多|七八点钟左右吧|九点五|9.5|3-4点|9:00-10:00|子时|-3:00|9:007|soon|"
    + "9" * 4000,
    messages.NO_SUCH_TIME: "25:00|24:01|9:60|9点75分|12:30:61|二十五点|七八点|2460|24:00 pm",
    messages.HOUR_CONTRADICTS_PERIOD: "15:30 AM|上午15点|凌晨13点|下午0点|0:30 pm|中午6点|上午3点pm|晚上14点",
    messages.WHICH_MIDNIGHT: "晚上12点半|半夜12点|midnight|12 midnight|晚上1点|晚上0点20",
    messages.NOON_OR_MIDNIGHT: "上午12点半|quarter to 12 pm",
}


@pytest.mark.parametrize(("text", "clock"), [(text, clock) for clock in READ for text in READ[clock].split("|")])
def test_time_is_read(text, clock):
    hours, minutes, seconds = map(int, clock.split(":"))
    assert read_clock(text) == timedelta(hours=hours, minutes=minutes, seconds=seconds)


@pytest.mark.parametrize(
    ("text", "cause"), [(text, cause) for cause in REFUSED for text in REFUSED[cause].split("|")], ids=lambda x: x[:20]
)
def test_refusal_names_its_cause(text, cause):
    with pytest.raises(Problem) as refusal:
        read_clock(text)
    assert (refusal.value.code, refusal.value.message) == ("invalid_time", cause)
