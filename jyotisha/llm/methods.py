"""Versioned instructions for a model.

A folder holds one Markdown file per version and a `registry.toml` with each file's checksum. A published version is
never edited: it is marked deprecated and kept, because stored work names the version that it began with.
"""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


@dataclass(frozen=True)
class Method:
    version: str
    deprecated: bool
    sections: dict[str, str]

    def text(self, *names: str) -> str:
        return "\n\n".join(self.sections[name] for name in names)


class MethodRegistry:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @property
    def current(self) -> Method:
        [method] = (method for method in self._methods.values() if not method.deprecated)
        return method

    def __getitem__(self, version: str) -> Method:
        return self._methods[version]

    @cached_property
    def _methods(self) -> dict[str, Method]:
        entries = tomllib.loads((self._folder / "registry.toml").read_text("utf-8"))
        return {version: self._load(version, **entry) for version, entry in entries.items()}

    def _load(self, version: str, sha256: str, deprecated: bool = False) -> Method:
        text = (self._folder / f"{version}.md").read_text("utf-8")
        if hashlib.sha256(text.encode()).hexdigest() != sha256:
            raise ImproperlyConfigured(f"Method {version} differs from its checksum. Publish changes as a new version.")
        _, *parts = re.split(r"^## (.+)\n", text, flags=re.MULTILINE)
        return Method(version, deprecated, dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True)))
