import pytest
from django.utils import translation

from jyotisha.accounts.places.index import find, search


@pytest.mark.parametrize(
    ("spellings", "label"),
    [
        (["曹县", "曹縣", "caoxian", "Cao Xian", "山东曹县", "山东省菏泽市曹县"], "Cao County, Heze, Shandong, China"),
        (["固始", "固始县", " 固 始 "], "Gushi County, Xinyang, Henan, China"),
        (["寿光", "壽光市", "寿光县"], "Shouguang, Weifang, Shandong, China"),
        (["涡阳", "guoyang", "woyang"], "Guoyang County, Bozhou, Anhui, China"),
        (["yiwu", "ＹＩＷＵ", "yi wu", "義烏"], "Yiwu, Jinhua, Zhejiang, China"),
        (["喀什市", "kashi shi"], "Kashgar, Kashgar Prefecture, Xinjiang, China"),
        (["长治", "changzhi"], "Changzhi, Shanxi, China"),
        (["吕梁", "lvliang", "luliang shanxi", "Lüliang, Shanxi"], "Lüliang, Shanxi, China"),
        (["xi'an", "xian", "Xi’an"], "Xi'an, Shaanxi, China"),
        (["长阳", "长阳县", "长阳土家族自治县"], "Changyang County, Yichang, Hubei, China"),
        (["郫县", "郫都区"], "Pidu District, Chengdu, Sichuan, China"),
        (["北京", "peking", "beijin", "中国北京市"], "Beijing, China"),
        (["北京朝阳", "朝阳区 北京", "chaoyang, beijing"], "Chaoyang District, Beijing, China"),
        (["台南", "臺南市", "tainan"], "Tainan, Taiwan"),
        (["São Paulo", "sao paulo", "圣保罗", "SAO PAULO, Brazil"], "São Paulo, São Paulo, Brazil"),
        (["Paris, Texas", "paris tx", "paris tex", "Paris TX USA"], "Paris, Texas, United States"),
        (["Saint Louis, Missouri", "st. louis mo"], "St. Louis, Missouri, United States"),
        (["Bombay", "孟买"], "Mumbai, Maharashtra, India"),
    ],
)
def test_every_spelling_puts_the_same_place_first(spellings, label):
    assert {spelling: search(spelling)[0].labels["en"] for spelling in spellings} == dict.fromkeys(spellings, label)


def test_namesakes_are_told_apart_with_divisions_before_villages():
    assert {place.labels["zh-hans"] for place in search("朝阳")[:4]} == {
        "朝阳市，辽宁省，中国",
        "朝阳县，朝阳市，辽宁省，中国",
        "朝阳区，北京市，中国",
        "朝阳区，长春市，吉林省，中国",
    }
    county, *villages = search("凤凰")
    assert county.labels["zh-hans"] == "凤凰县，湘西土家族苗族自治州，湖南省，中国"
    assert len({village.labels["zh-hans"] for village in villages}) == len(villages) > 3


def test_a_foreign_province_and_country_follow_the_language():
    munich = search("München")[0]
    assert munich.areas == "Bavaria, Germany"
    with translation.override("zh-hans"):
        assert munich.areas == "巴伐利亚，德国"


@pytest.mark.parametrize(
    ("query", "zone"),
    [("伊宁", "Asia/Urumqi"), ("拉萨", "Asia/Shanghai"), ("香港", "Asia/Hong_Kong"), ("台北", "Asia/Taipei")],
)
def test_only_xinjiang_is_off_beijing_time_on_the_mainland(query, zone):
    assert search(query)[0].region.zone == zone


@pytest.mark.parametrize("query", ["", " ,.", "\0", "zzqqxx", "成都" * 100, "四川省"])
def test_nothing_is_guessed(query):
    assert search(query) == []


def test_a_token_names_exactly_one_place():
    places = search("朝阳") + search("springf")
    assert [find(place.token) for place in places] == places
    assert find("chengdu@0.0,0.0") is None
    assert find("") is None
