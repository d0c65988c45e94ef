"""Rewrites the place index from the packages in a folder. docs/birth-details.md says how to fetch them."""

import json
import lzma
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from jyotisha.accounts.places.build import china, world
from jyotisha.accounts.places.build.entries import Entry, area_keys, keys_of
from jyotisha.accounts.places.build.other_names import add_other_names
from jyotisha.accounts.places.build.sources import Sources
from jyotisha.accounts.places.spelling import DATA


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    sources = Sources(parser.parse_args().folder)

    # First, because every key is folded through it.
    characters = sources.simplified_characters()
    (DATA / "simplified.txt").write_text(f"{''.join(characters)}\n{''.join(characters.values())}\n", "utf-8")

    towns = world.towns(sources)
    entries = [town for town in towns if town.areas[-1].english != "China"]
    entries += china.mainland(sources, [town for town in towns if town.areas[-1].english == "China"])
    entries.sort(key=_rank)
    add_other_names(entries)
    world.yield_chinese_names(entries)

    regions = [_region(entry) for entry in entries]
    numbers = {region: number for number, region in enumerate(sorted(set(regions)))}
    _write("regions", numbers)
    _write("places", (_place(entry, numbers[region]) for entry, region in zip(entries, regions, strict=True)))
    _write("keys", sorted(_keys(entries)))
    _write("provinces", sorted(area_keys({area for entry in entries for area in entry.areas[-2:]})))
    print(f"{len(entries)} places")


def _rank(entry: Entry) -> tuple[int, str, float]:
    """Only the order of magnitude counts below 10,000 people, which lets names sort together and compress."""
    size = entry.population if entry.population >= 10_000 else len(str(entry.population))
    return -size, entry.english, entry.latitude


def _region(entry: Entry) -> str:
    areas = [area for area in entry.areas if area.chinese != entry.chinese] or list(entry.areas)
    keys = area_keys(entry.areas)
    english, chinese = ", ".join(area.english for area in areas), "，".join(area.chinese for area in areas)
    return json.dumps([english, chinese, sorted(keys), entry.zone], ensure_ascii=False)


def _place(entry: Entry, region: int) -> str:
    return f"{entry.english}\t{entry.chinese}\t{entry.latitude:.2f}\t{entry.longitude:.2f}\t{region}"


def _keys(entries: list[Entry]) -> Iterable[str]:
    for rank, entry in enumerate(entries):
        names = keys_of(entry.names)
        yield from (f"{key}\t{rank}" for key in names)
        yield from (f"{key}\t{rank + len(entries)}" for key in keys_of(entry.aliases) - names)


def _write(name: str, lines: Iterable[str]) -> None:
    (DATA / f"{name}.xz").write_bytes(lzma.compress("".join(f"{line}\n" for line in lines).encode()))


if __name__ == "__main__":
    main()
