"""GeoNames' towns, with their provinces and countries named in both languages."""

import re
from collections import Counter, defaultdict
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
_KIND_IN_CHINESE = re.compile("(?<=..)(?:首都特区|[特广]别?[区域]市?|特别市|联邦直辖区|[市州省县邦府])$")
_LATIN_ALIASES_FROM = 30_000
_SMALLEST_TOWN = 1000
# Every town of these is kept, under its Chinese name alone. Only the first has provinces worth showing.
_CHINESE_SPEAKING = ("CN", "TW", "HK", "MO")
_CHINESE_ZONES = ("Asia/Shanghai", "Asia/Urumqi", "Asia/Taipei", "Asia/Hong_Kong", "Asia/Macau")
_COUNTY_SIZE = 300_000
_OTHER_COUNTRY_NAMES = {
    "US": ("America", "United States of America"), "GB": ("Britain", "Great Britain"), "AE": ("UAE", "阿联酋"),
    "KR": ("Korea", "Republic of Korea", "南韩"), "NL": ("Holland", "The Netherlands"), "AU": ("澳洲",),
    "NZ": ("纽西兰",), "MY": ("大马",), "ID": ("印尼",), "IN": ("Bharat",), "SA": ("KSA", "沙特"), "MM": ("Burma",),
    "CH": ("Suisse", "Svizzera"), "BE": ("Belgique",), "CN": ("PRC",), "TW": ("台湾省", "中国", "China"),
    "HK": ("中国", "China"), "MO": ("中国", "China", "Macau"),
}  # fmt: skip
# Where addresses give a province by its ISO code, as in Vancouver, BC.
_WRITES_CODES = ("AU", "BR", "CA", "CH", "IN", "US")


def towns(sources: Sources) -> list[Entry]:
    countries, provinces, usual = _countries(sources), _provinces(sources), _usual_names(sources)
    entries = []
    for town in sources.towns():
        country = town["countrycode"]
        province = None if country in _CHINESE_SPEAKING[1:] else provinces.get(f"{country}.{town['admin1code']}")
        if town["population"] >= _SMALLEST_TOWN or country in _CHINESE_SPEAKING:
            areas = (province, countries[country]) if province else (countries[country],)
            is_foreign_city = country not in _CHINESE_SPEAKING and town["population"] >= _LATIN_ALIASES_FROM
            entries.append(_entry(town, areas, usual.get(_bare(town["name"]), []) if is_foreign_city else []))
    return entries


def yield_chinese_names(entries: list[Entry]) -> None:
    """泗水 is the county in Shandong before it is Surabaya."""
    native = [entry for entry in entries if entry.zone in _CHINESE_ZONES]
    taken = {
        name for entry in native if entry.population >= _COUNTY_SIZE for name in entry.names if HAN.fullmatch(name)
    }
    for entry in entries:
        if entry.zone not in _CHINESE_ZONES:
            entry.aliases |= entry.names & taken
            entry.names -= taken


def label(chinese: str, latin: str) -> str:
    """A foreign town has several Chinese names, so the Latin one stays beside it."""
    return f"{chinese}（{latin}）"


def _entry(town: dict[str, Any], areas: tuple[Area, ...], usual: list[str]) -> Entry:
    name, others = town["name"], town["alternatenames"]
    chinese_names = [simplify(other) for other in others if HAN.fullmatch(other)]
    short_names = [_KIND_IN_CHINESE.sub("", each) for each in chinese_names]
    chinese = _commonest(chinese_names)
    if town["countrycode"] in _CHINESE_SPEAKING:
        short_names = [each.removesuffix("市") for each in chinese_names]
    elif chinese or usual:
        listed = (each for each in usual if not chinese or each in chinese_names + short_names)
        chinese = label(next(listed, chinese), name)
    entry = Entry(name, chinese, town["latitude"], town["longitude"], areas, town["timezone"], town["population"])
    entry.names = {name, *chinese_names, *usual, *short_names}
    if entry.population >= _LATIN_ALIASES_FROM:
        entry.aliases = set(filter(_LATIN_NAME.fullmatch, others))
    return entry


def _usual_names(sources: Sources) -> dict[str, list[str]]:
    """How CLDR writes a Latin name in Chinese, from the cities of time zones and from provinces named after towns."""
    english = sources.subdivisions("en")
    pairs = [(zone.rpartition("/")[2], name) for zone, name in sources.zone_cities("zh").items()]
    pairs += [(english.get(code, ""), name) for code, name in sources.subdivisions("zh").items()]
    usual = defaultdict(list)
    for latin, name in pairs:
        if HAN.fullmatch(name):
            usual[_bare(latin)].append(_KIND_IN_CHINESE.sub("", simplify(name)))
    return usual


def _commonest(names: list[str]) -> str:
    """The usual name tends to be listed more than once: in both scripts, and with and without 市."""
    votes = Counter(name.removesuffix("市") if len(name) > 2 else name for name in names)
    return min(votes, key=lambda name: (-votes[name], name not in names, len(name), name), default="")


def _countries(sources: Sources) -> dict[str, Area]:
    english, chinese = sources.countries("en"), sources.countries("zh")
    languages, long_codes = sources.own_languages(), sources.long_country_codes()
    countries = {}
    for code, name in english.items():
        tables = (english, chinese, sources.countries(languages.get(code, "en")))
        names = [table.get(code + form, "") for table in tables for form in ("", "short", "variant")]
        names += [code, long_codes.get(code, ""), *_OTHER_COUNTRY_NAMES.get(code, ())]
        countries[code] = Area(name, chinese.get(code, name), tuple(names))
    return countries


def _provinces(sources: Sources) -> dict[str, Area]:
    english, chinese, languages = sources.subdivisions("en"), sources.subdivisions("zh"), sources.own_languages()
    # GeoNames has codes of its own, so the two lists meet by English name.
    iso_codes = {
        (code[:2].upper(), spelling(name)): code
        for spelling in (_bare, fold)
        for code, name in sorted(english.items(), key=lambda each: each[0] in chinese)
    }
    provinces = {}
    for code, name in sources.provinces().items():
        country, own_code = code.split(".")
        iso = iso_codes.get((country, fold(name))) or iso_codes.get((country, _bare(name)), "")
        shown = simplify(chinese[iso]) if HAN.fullmatch(chinese.get(iso, "")) else name
        codes = filter(str.isalpha, [own_code, iso[2:] if country in _WRITES_CODES else ""])
        local = sources.subdivisions(languages.get(country, "en")).get(iso, "")
        provinces[code] = Area(name, shown, (shown.rstrip("州省县邦"), _bare(name), local, *codes))
    return provinces


def _bare(name: str) -> str:
    return fold(_KIND_OF_PROVINCE.sub("", name))
