import re
from pathlib import Path

from jyotisha.language.claims.outline import find_terms
from jyotisha.language.claims.terms import TERMS
from jyotisha.language.visible import visible_text

EDGE = "(?:(?<![a-z0-9])|(?![a-z0-9]))"
FILES = sorted(Path(__file__).parent.glob("guard_sentences/*.txt"))


def test_trying_terms_by_their_first_character_finds_what_trying_them_all_does():
    every_term = re.compile(f"{EDGE}(?:{'|'.join(f'({pattern})' for _, pattern, _ in TERMS)}){EDGE}")
    found = 0
    for text in (visible_text(line) for file in FILES for line in file.read_text("utf-8").splitlines()):
        expected = [(TERMS[match.lastindex - 1][0], match.span()) for match in every_term.finditer(text)]
        assert [(kind, match.span()) for kind, _, match in find_terms(text)] == expected, text
        found += len(expected)
    assert found > 1000
