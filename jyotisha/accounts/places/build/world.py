"""GeoNames' towns, with their provinces and countries named in both languages."""

import re
from collections import Counter
from typing import Any

from jyotisha.accounts.places.build.entries import Area, Entry
from jyotisha.accounts.places.build.sources import Sources
from jyotisha.accounts.places.spelling import fold, simplify

HAN = re.compile("[\u3400-\u9fff][\u3400-\u9fff·-]+")
_LATIN_NAME = re.compile("[A-ZÀ-Þ][a-zß-ſ][A-Za-zÀ-ſ' ’.-]+")
_KIND_OF_PROVINCE = re.compile(
    r"\b(?:province|state|region|prefecture|county|department|district|governorate|republic"
    r"|oblast|kra[iy]|of)\b|-do$",
    re.IGNORECASE,
)
_LATIN_ALIASES_FROM = 300_000
_SMALLEST_TOWN = 1000
# Every town of these is kept, under its Chinese name alone. Only the first has provinces worth showing.
_CHINESE_SPEAKING = ("CN", "TW", "HK", "MO")
_OTHER_COUNTRY_NAMES = {"US": ("USA",), "GB": ("Britain",), "TW": ("台湾省", "中国"), "HK": ("中国",), "MO": ("中国",)}


def towns(sources: Sources) -> list[Entry]:
    countries, provinces = _countries(sources), _provinces(sources)
    entries = []
    for town in sources.towns():
        country = town["countrycode"]
        province = None if country in _CHINESE_SPEAKING[1:] else provinces.get(f"{country}.{town['admin1code']}")
        if town["population"] >= _SMALLEST_TOWN or country in _CHINESE_SPEAKING:
            entries.append(_entry(town, (province, countries[country]) if province else (countries[country],)))
    return entries


def _entry(town: dict[str, Any], areas: tuple[Area, ...]) -> Entry:
    name, others = town["name"], town["alternatenames"]
    chinese_names = [simplify(other) for other in others if HAN.fullmatch(other)]
    chinese = _commonest(chinese_names)
    # GeoNames does not say which Chinese name of a foreign town is the usual one, so the Latin one stays beside it.
    if chinese and town["countrycode"] not in _CHINESE_SPEAKING:
        chinese = f"{chinese}（{name}）"
    entry = Entry(name, chinese, town["latitude"], town["longitude"], areas, town["timezone"], town["population"])
    entry.names = {name, *chinese_names, *(other.removesuffix("市") for other in chinese_names)}
    if entry.population >= _LATIN_ALIASES_FROM:
        entry.aliases = set(filter(_LATIN_NAME.fullmatch, others))
    return entry


def _commonest(names: list[str]) -> str:
    """The usual name tends to be listed more than once: in both scripts, and with and without 市."""
    votes = Counter(name.removesuffix("市") if len(name) > 2 else name for name in names)
    return min(votes, key=lambda name: (-votes[name], name not in names, len(name), name), default="")


def _countries(sources: Sources) -> dict[str, Area]:
    english, chinese = sources.countries("en"), sources.countries("zh")
    countries = {}
    for code, name in english.items():
        short = [names[f"{code}short"] for names in (english, chinese) if f"{code}short" in names]
        countries[code] = Area(name, chinese.get(code, name), (code, *short, *_OTHER_COUNTRY_NAMES.get(code, ())))
    return countries


def _provinces(sources: Sources) -> dict[str, Area]:
    english, in_chinese = sources.subdivisions("en"), sources.subdivisions("zh")
    # GeoNames has codes of its own, so the two lists meet by English name.
    chinese = {
        (code[:2].upper(), spelling(name)): simplify(in_chinese[code])
        for spelling in (_bare, fold)
        for code, name in english.items()
        if HAN.fullmatch(in_chinese.get(code, ""))
    }
    provinces = {}
    for code, name in sources.provinces().items():
        country, own_code = code.split(".")
        label = chinese.get((country, fold(name))) or chinese.get((country, _bare(name)), name)
        provinces[code] = Area(name, label, (label.rstrip("州省县邦"), *filter(str.isalpha, [own_code])))
    return provinces


def _bare(name: str) -> str:
    return fold(_KIND_OF_PROVINCE.sub("", name))
