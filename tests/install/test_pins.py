import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


@pytest.mark.install
def test_requirements_pin_exactly_what_the_project_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = map(Requirement, (ROOT / "requirements.txt").read_text().split())
    applying = (each for each in listed if not each.marker or each.marker.evaluate())
    pins = {canonicalize_name(each.name): str(each.specifier).removeprefix("==") for each in applying}
    waiting = set(map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]))
    needed = set()
    while waiting:
        needed.add(requirement := waiting.pop())
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
        for each in map(Requirement, requires(requirement.name) or []):
            extras = ["", *requirement.extras]
            if each not in needed and (not each.marker or any(each.marker.evaluate({"extra": e}) for e in extras)):
                waiting.add(each)
    assert {canonicalize_name(each.name) for each in needed} == set(pins)
