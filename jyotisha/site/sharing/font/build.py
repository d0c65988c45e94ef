"""Cuts the bundled font out of Noto Serif CJK, from Debian's fonts-noto-cjk. It needs fonttools.

python build.py /usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc
"""

import json
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

HERE = Path(__file__).parent
# Latin with the marks of Sanskrit, punctuation, and full-width forms.
_RANGES = ((0x20, 0x17F), (0x1E0C, 0x1E6D), (0x2010, 0x2033), (0x2212, 0x2212), (0x3000, 0x301F), (0xFF01, 0xFF5E))


def _characters() -> set[str]:
    """Also all of GB 2312, and the common level of Big5 for replies in traditional characters."""
    found = {chr(point) for first, last in _RANGES for point in range(first, last + 1)}
    for encoding, rows in (("gb2312", [0xA1, 0xA2, *range(0xB0, 0xF8)]), ("big5", range(0xA4, 0xC7))):
        for pair in product(rows, range(0x40, 0xFF)):
            found.update(bytes(pair).decode(encoding, "ignore"))
    return found


def build(collection: str) -> None:
    font = next(each for each in TTCollection(collection, lazy=True) if each["name"].getDebugName(1).endswith("CJK SC"))
    # Without kerning and ligatures, a line is exactly as wide as its characters.
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"], notdef_outline=True))
    cutter.populate(text="".join(_characters()))
    cutter.subset(font)
    font.save(HERE / "NotoSerifSC-subset.otf")
    by_width: dict[int, str] = defaultdict(str)
    for point, glyph in sorted(font.getBestCmap().items()):
        by_width[font["hmtx"][glyph][0]] += chr(point)
    (HERE / "widths.json").write_text(json.dumps(by_width, ensure_ascii=False, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    build(sys.argv[1])
