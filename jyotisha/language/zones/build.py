"""Rewrites backzone.zip from a zoneinfo folder that was compiled with `backzone`, as Debian's is."""

from argparse import ArgumentParser
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jyotisha.language.zones.rules import BACKZONE

# Older names of unmerged zones, which even that folder leaves with the shared past.
_OLDER_NAMES = {
    "Iceland": "Atlantic/Reykjavik", "Africa/Asmera": "Africa/Asmara", "Africa/Timbuktu": "Africa/Bamako",
    "America/Virgin": "America/St_Thomas", "America/Coral_Harbour": "America/Atikokan", "Pacific/Yap": "Pacific/Chuuk",
    "Pacific/Truk": "Pacific/Chuuk", "Pacific/Ponape": "Pacific/Pohnpei", "Arctic/Longyearbyen": "Europe/Oslo",
}  # fmt: skip


def _links(source: str) -> dict[str, str]:
    return {line.split()[2]: line.split()[1] for line in source.splitlines() if line.startswith("L ")}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    source = (folder / "tzdata.zi").read_text("utf-8")
    unmerged = _links(source) | _OLDER_NAMES
    with ZipFile(BACKZONE, "w") as archive:
        archive.comment = source.splitlines()[0].encode()
        for key, shared in sorted(_links(files("tzdata").joinpath("zoneinfo/tzdata.zi").read_text("utf-8")).items()):
            own = unmerged.get(key, key)
            if own != shared and "/" in own and not own.startswith("Etc/"):
                archive.writestr(ZipInfo(key), (folder / own).read_bytes(), ZIP_DEFLATED)
        print(f"{len(archive.namelist())} zones")


if __name__ == "__main__":
    main()
