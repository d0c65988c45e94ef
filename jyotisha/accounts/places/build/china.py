"""Mainland China: every prefecture and county, joined with the GeoNames towns that are their seats."""

from collections import defaultdict
from dataclasses import dataclass

from pypinyin import lazy_pinyin

from jyotisha.accounts.places.build import chinese_names
from jyotisha.accounts.places.build.chinese_names import spellings, split
from jyotisha.accounts.places.build.entries import Area, Entry, keys_of
from jyotisha.accounts.places.build.sources import Sources
from jyotisha.accounts.places.build.world import HAN
from jyotisha.accounts.places.spelling import fold, without_suffix

_CHINA = Area("China", "中国")
_MUNICIPALITIES = ("11", "12", "31", "50")
_XINJIANG = "65"
_NOT_PLACES = ("市辖区", "县", "省直辖县级行政区划", "自治区直辖县级行政区划")
# Renamed under a new code, so that nothing in the two tables links the names.
_FORMER_NAMES = {
    "滦州市": "滦县", "任泽区": "任县", "云州区": "大同县", "上党区": "长治县", "湾沚区": "芜湖县", "沙县区": "沙县",
    "柴桑区": "九江县", "赣县区": "赣县", "广信区": "上饶县", "建安区": "许昌县", "渌口区": "株洲县", "横州市": "横县",
    "郫都区": "郫县", "叙州区": "宜宾县", "盘州市": "盘县", "那曲市": "那曲地区", "色尼区": "那曲县", "鄠邑区": "户县",
    "彬州市": "彬县", "伊美区": "伊春区", "乌翠区": "翠峦区", "汤旺县": "汤旺河区", "丰林县": "新青区",
    "大箐山县": "带岭区", "金林区": "金山屯区",
}  # fmt: skip
_SAME_PLACE_KM = 30
# The tables give no populations. These rank a division above the villages that share its name.
_CITY_POPULATION, _COUNTY_POPULATION = 1_000_000, 300_000


@dataclass
class _Division:
    code: str
    name: str
    parent: str
    seat: tuple[float, float] | None
    former_name: str = ""


def mainland(sources: Sources, towns: list[Entry]) -> list[Entry]:
    """The divisions, and those of the mainland `towns` that are not one of them."""
    located, recent = sources.located_divisions(), sources.recent_divisions()
    entries = []
    for code in sorted(code[:2] for code in located if code.endswith("0000") and code < "70"):
        name = located[f"{code}0000"]["name"]
        province = Area(chinese_names.english(name), name, tuple(spellings(name)))
        own_towns = [town for town in towns if town.areas[0].english == province.english]
        assert own_towns, province
        entries += _entries(_divisions(code, located, recent), own_towns, province, code)
    return entries


def _divisions(province: str, located: dict[str, dict[str, str]], recent: dict[str, str]) -> list[_Division]:
    """Today's divisions at the coordinates of the older table, and the older ones that have since gone."""
    old = _listed(province, {code: row["name"] for code, row in located.items()})
    for division in old:
        row = located[division.code]
        division.seat = (float(row["latitude"]), float(row["longitude"])) if row["latitude"] else None
    new = _listed(province, recent)
    for same in (_same_name, _renamed, _same_short_name, _same_code):
        for division in new:
            before = [each for each in old if same(division, each)]
            if not division.former_name and len(before) == 1:
                division.seat, division.former_name = before[0].seat, before[0].name
                old.remove(before[0])
    return new + old


def _same_name(new: _Division, old: _Division) -> bool:
    return (new.name, new.parent) == (old.name, old.parent)


def _renamed(new: _Division, old: _Division) -> bool:
    return _FORMER_NAMES.get(new.name) == old.name


def _same_short_name(new: _Division, old: _Division) -> bool:
    return split(new.name)[0] == split(old.name)[0]


def _same_code(new: _Division, old: _Division) -> bool:
    return new.code == old.code


def _listed(province: str, names: dict[str, str]) -> list[_Division]:
    divisions = []
    for code, name in sorted(names.items()):
        is_province = code.endswith("0000") and province not in _MUNICIPALITIES
        # Codes from 71 to 80 are the statistics bureau's development zones.
        if code.startswith(province) and name not in _NOT_PLACES and not is_province and not "71" <= code[4:] <= "80":
            parent = "" if code.endswith("00") else names.get(f"{code[:4]}00", "")
            divisions.append(_Division(code, name, "" if parent in _NOT_PLACES else parent, None))
    return divisions


def _entries(divisions: list[_Division], towns: list[Entry], province: Area, code: str) -> list[Entry]:
    # Asia/Urumqi makes the intake ask which of Xinjiang's two times the clock kept.
    zone = "Asia/Urumqi" if code == _XINJIANG else "Asia/Shanghai"
    by_key = defaultdict(list)
    for town in sorted(towns, key=lambda town: -town.population):
        for key in keys_of(town.names):
            by_key[key].append(town)
    entries: dict[str, Entry] = {}
    seats: set[Entry] = set()
    for division in sorted(divisions, key=lambda division: bool(division.parent)):
        parent = entries.get(division.parent)
        areas = (Area(parent.english, parent.chinese, tuple(parent.names)),) if parent else ()
        namesakes = [town for key in sorted(keys_of(_names(division))) for town in by_key[key]]
        if entry := _locate(division, namesakes, parent, (*areas, province, _CHINA), zone):
            same_place = [town for town in namesakes if town.km_to(entry) < _SAME_PLACE_KM]
            _absorb(entry, same_place)
            seats.update(same_place)
            entries[division.parent + division.name] = entry
    counties = list(entries.values())
    return counties + [_place_town(town, counties, province) for town in towns if town not in seats]


def _names(division: _Division) -> set[str]:
    return spellings(division.name) | spellings(division.former_name or division.name)


def _locate(
    division: _Division, namesakes: list[Entry], parent: Entry | None, areas: tuple[Area, ...], zone: str
) -> Entry | None:
    """A division that the older table lacks takes the town of its name in or near its prefecture, if there is one."""
    short = split(division.name)[0]
    towns = [town for town in namesakes if short in town.names and (parent is None or town.km_to(parent) < 80)]
    seat = division.seat or next(((town.latitude, town.longitude) for town in towns), None)
    if seat is None:
        return None
    population = _CITY_POPULATION if division.code.endswith("00") else _COUNTY_POPULATION
    return Entry(chinese_names.english(division.name), division.name, *seat, areas, zone, population, _names(division))


def _absorb(entry: Entry, towns: list[Entry]) -> None:
    for town in towns:
        entry.aliases |= town.names | town.aliases
        if entry.chinese.endswith("市"):
            entry.population = max(entry.population, town.population)


def _place_town(town: Entry, counties: list[Entry], province: Area) -> Entry:
    """GeoNames does not give a town's county, so the nearest county seat tells it from its namesakes."""
    nearest = min(counties, key=town.km_to)
    around = (name for area in nearest.areas[:-2] for name in area.names)
    near = Area(f"near {nearest.english}", f"{nearest.chinese}附近", (*nearest.names, *around))
    town.areas, town.zone = (near, province, _CHINA), nearest.zone
    town.population = min(town.population, _COUNTY_POPULATION - 1)
    chinese = sorted(filter(HAN.fullmatch, town.names))
    town.chinese = next((name for name in chinese if "".join(lazy_pinyin(name)) == fold(town.english)), town.chinese)
    town.names |= {without_suffix(name) for name in chinese}
    return town
