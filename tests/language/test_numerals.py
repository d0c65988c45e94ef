import re

import pytest

from jyotisha.language.numerals import NUMBER, normalise, read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("一九九〇", 1990),
        ("二○○八", 2008),
        ("零五", 5),
        ("零", 0),
        ("兩", 2),
        ("十", 10),
        ("十五", 15),
        ("廿三", 23),
        ("卅", 30),
        ("五十九", 59),
        ("百", 100),
        ("一百零三", 103),
        ("一百五", 150),
        ("一百一十二", 112),
        ("两千零八", 2008),
        ("１９９０", 1990),
        ("zero", 0),
        ("Nineteen", 19),
        ("sixty", 60),
        ("twenty-five", 25),
        ("seventy seven", 77),
        ("a hundred", 100),
        ("one hundred and sixteen", 116),
    ],
)
def test_numbers_are_matched_and_read(text, value):
    assert re.fullmatch(NUMBER, normalise(text))
    assert read_number(normalise(text)) == value


@pytest.mark.parametrize(
    "text", ["", "十七八", "二三十", "十十", "几", "often", "twenty twenty", "9" * 5000, "九" * 5000]
)
def test_what_is_not_one_number_is_not_read(text):
    assert read_number(text) is None


def test_width_case_dashes_and_traditional_characters_are_folded():
    assert normalise("農曆閏四月 兩點 ３：０５ＰＭ–\u200b’08") == "农历闰四月 两点 3:05pm-'08"
