import shutil
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from consult import methods
from jyotisha.llm.methods import MethodRegistry


def test_an_edit_to_a_published_method_is_refused(tmp_path):
    folder = shutil.copytree(Path(methods.__file__).parent, tmp_path / "methods")
    version = MethodRegistry(folder).current.version
    with (folder / f"{version}.md").open("a") as text:
        text.write("One more rule.\n")

    with pytest.raises(ImproperlyConfigured, match="new version"):
        MethodRegistry(folder)[version]
