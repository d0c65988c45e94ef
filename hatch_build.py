"""Compiles the translations at build time, so that installing needs no gettext. `make messages` runs it too."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LOCALES = Path(__file__).parent / "jyotisha" / "locale"


def compile_catalogues() -> None:
    for folder in LOCALES.glob("*/LC_MESSAGES"):
        catalogue = polib.pofile(str(folder / "django.po"))
        for source in sorted(set(folder.glob("*.po")) - {folder / "django.po"}):
            catalogue.extend(polib.pofile(str(source)))
        catalogue.save_as_mofile(str(folder / "django.mo"))


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()


if __name__ == "__main__":
    compile_catalogues()
