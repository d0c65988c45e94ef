"""The product as a user installs it: no checkout, no development tools, and only what pyproject.toml declares."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.conftest import browser, open_page  # noqa: F401
from tests.support.embeddings import require_embedding_model
from tests.support.journey import walk_the_journey
from tests.support.server import manage, serving

pytestmark = [pytest.mark.install, pytest.mark.timeout(1800)]

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def built_wheel(folder):
    """Built from the source distribution, as a release is, so that one is checked too."""
    run(sys.executable, "-m", "build", f"--outdir={folder}", ROOT, cwd=folder)
    [wheel] = folder.glob("*.whl")
    return wheel


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_serves_the_whole_journey(source, tmp_path, open_page):  # noqa: F811
    require_embedding_model()
    programs = tmp_path / "environment/bin"
    run(sys.executable, "-m", "venv", programs.parent, cwd=tmp_path)
    pins = f"--constraint={ROOT / 'requirements.txt'}"
    run(programs / "pip", "install", "--quiet", "--no-compile", pins, source(tmp_path), cwd=tmp_path)

    with serving(tmp_path, [programs / "jyotisha"], PYTHONPATH="") as address:
        page = open_page(address, locale="zh-CN")
        failures = []
        page.on("response", lambda response: response.status >= 400 and failures.append(response.url))
        walk_the_journey(page)
        manage(tmp_path, "shell", "--command=User.objects.update(is_staff=True, is_superuser=True)")
        for url in ("/profiles/1/chart/", "/reports/", "/credits/", "/admin/", "/admin/ops/overview/"):
            page.goto(url)
    assert not failures
