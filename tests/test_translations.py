import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

from tests.support.needs import missing

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "jyotisha/locale/zh_Hans/LC_MESSAGES/django.po"


@pytest.fixture(scope="module")
def translated():
    return polib.pofile(str(CATALOGUE)).translated_entries()


def test_every_message_has_a_chinese_translation(translated, tmp_path):
    if not shutil.which("xgettext"):
        missing("GNU gettext is not installed")
    for folder in ("jyotisha", "billing", "consult", "rectification", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("locale", "__pycache__"))
    (tmp_path / "locale").mkdir()
    extract = [sys.executable, "-m", "django", "makemessages", "--locale=zh_Hans", "--verbosity=0"]
    subprocess.run(extract, cwd=tmp_path, env={"PATH": str(Path(shutil.which("xgettext")).parent)}, check=True)

    used = polib.pofile(str(tmp_path / "locale/zh_Hans/LC_MESSAGES/django.po"))
    known = {(entry.msgctxt, entry.msgid) for entry in translated}
    untranslated = [
        f"{entry.occurrences[0][0]}: {entry.msgid_with_context!r}"
        for entry in used
        if (entry.msgctxt, entry.msgid) not in known
    ]
    assert len(used) > 0
    assert not untranslated, "\n".join(untranslated)


def test_translations_use_only_the_placeholders_that_they_are_given(translated):
    placeholders = re.compile(r"%\(\w+\)|\{\w+\}").findall
    for entry in translated:
        for text in [entry.msgstr, *entry.msgstr_plural.values()]:
            assert set(placeholders(text)) <= set(placeholders(entry.msgid + entry.msgid_plural)), entry.msgid
