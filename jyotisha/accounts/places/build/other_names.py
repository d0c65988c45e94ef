from pathlib import Path

from jyotisha.accounts.places.build.entries import Entry, area_keys
from jyotisha.accounts.places.build.world import HAN, label
from jyotisha.accounts.places.spelling import fold

_TABLE = Path(__file__).with_suffix(".txt")


def add_other_names(entries: list[Entry]) -> None:
    """`entries` has the most populous first."""
    for line in _TABLE.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            (name, area), others = (part.split(", ") for part in line.split(": "))
            namesakes = (entry for entry in entries if name in (entry.english, entry.chinese))
            entry = next((each for each in namesakes if fold(area) in area_keys(each.areas)), None)
            if entry is None:
                raise LookupError(f"No place fits {line}")
            entry.names |= set(others)
            if name == entry.english and HAN.fullmatch(others[0]):
                entry.chinese = label(others[0], name)
