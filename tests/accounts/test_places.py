import pytest
from django.utils import translation

from jyotisha.accounts.places.addresses import locate
from jyotisha.accounts.places.index import find, search
from jyotisha.ops.understand_place import TypedPlace, understand_place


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
        (["Calcutta", "Kolkata, WB"], "Kolkata, West Bengal, India"),
        (["华盛顿", "Washington DC"], "Washington, District of Columbia, United States"),
        (["Vancouver, BC", "vancouver bc can", "加拿大温哥华"], "Vancouver, British Columbia, Canada"),
        (["Milano, Italia", "Milan, Lombardia"], "Milan, Lombardy, Italy"),
        (["Ghent", "Gand, Belgique"], "Gent, Flanders, Belgium"),
        (["NYC", "纽约"], "New York City, New York, United States"),
        (["槟城", "檳城", "Penang"], "George Town, Penang, Malaysia"),
        (["汉口", "武汉汉口", "Hankow"], "Jianghan District, Wuhan, Hubei, China"),
        (["大庸", "湖南大庸市"], "Zhangjiajie, Hunan, China"),
        (["泗水"], "Sishui County, Jining, Shandong, China"),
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


def test_a_foreign_city_has_its_usual_chinese_name():
    assert search("Jakarta")[0].chinese == "雅加达（Jakarta）"


@pytest.mark.parametrize(
    ("address", "name", "zone", "is_partial"),
    [
        ("东莞市虎门镇", "Humen", "Asia/Shanghai", False),
        ("湖南省邵阳市隆回县某某乡三村", "Longhui County", "Asia/Shanghai", True),
        ("上海市南京东路100号", "Shanghai", "Asia/Shanghai", True),
        ("杭州中山路", "Hangzhou", "Asia/Shanghai", True),
        ("北京协和医院", "Beijing", "Asia/Shanghai", True),
        ("四川涪陵", "Fuling District", "Asia/Shanghai", True),
        ("香港瑪麗醫院", "Hong Kong", "Asia/Hong_Kong", True),
        ("Mount Sinai Hospital, New York", "New York City", "America/New_York", True),
        ("St Mary's Hospital, Paddington, London, UK", "London", "Europe/London", True),
        ("123 Main St, Portland, ME 04101", "Portland", "America/New_York", True),
    ],
)
def test_an_address_gives_the_smallest_area_that_is_known(address, name, zone, is_partial):
    found = locate(address)
    assert (found.places[0].english, found.places[0].region.zone, found.is_partial) == (name, zone, is_partial)


@pytest.mark.parametrize("address", ["四川省人民医院", "河南某某村", "北海道", "Smallville, Texas", "General Hospital"])
def test_an_address_with_no_known_town_gives_no_namesake(address):
    assert locate(address).places == []


def test_the_page_says_when_only_part_was_found(owner_client):
    pages = [owner_client.post("/places/", {"place_query": text}).text for text in ("成都华西医院", "成都")]
    assert [("Chengdu" in page, "Only part" in page) for page in pages] == [(True, True), (True, False)]


def test_the_command_answers_in_the_language_that_was_typed():
    first = understand_place(TypedPlace(text="Dubai, UAE"))["places"][0]
    assert (first["name"], first["zone"]) == ("Dubai, Dubai, United Arab Emirates", "Asia/Dubai")
    assert (first["lat"], first["lon"]) == pytest.approx((25.2, 55.3), abs=0.2)
    assert understand_place(TypedPlace(text="大庸"))["places"][0]["name"] == "张家界市，湖南省，中国"
