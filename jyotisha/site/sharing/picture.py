"""Lays a picture out from the top down, and draws it with the bundled font alone."""

import json
import zlib
from itertools import islice
from typing import Any

import resvg_py
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from jyotisha.site.sharing.lines import FONT, lines_of

# In points of a 360-point screen, drawn three times as large.
WIDTH, MARGIN, ZOOM = 360, 28, 3
MOST_LINES = 80
_AFTER_HEADER = 33  # bytes: a PNG's signature and its first chunk


class Picture:
    def __init__(self) -> None:
        self._lines: list[dict[str, Any]] = []
        self._drawings: list[dict[str, Any]] = []
        self._bottom = 74.0

    def write(self, markdown: str, size: float = 14, colour: str = "ink") -> None:
        found = list(islice(lines_of(markdown, (WIDTH - 2 * MARGIN) / size), MOST_LINES + 1))
        for line in [*found[:MOST_LINES], *lines_of("……" * (len(found) > MOST_LINES), WIDTH)]:
            self._lines.append({"y": round(self._bottom + size, 1), "size": size, "colour": colour, "runs": line.runs})
            self._bottom += size * (2.3 if line.ends_paragraph else 1.7)

    def draw(self, svg: SafeString) -> None:
        """A square chart, as wide as the text."""
        self._drawings.append({"y": self._bottom, "svg": svg, "scale": (WIDTH - 2 * MARGIN) / 360})
        self._bottom += WIDTH - 2 * MARGIN + 20

    def png(self, host: str, ai_label: str = "") -> bytes:
        footer = round(self._bottom + 8)
        parts = {"lines": self._lines, "drawings": self._drawings, "host": host, "ai_label": ai_label}
        parts |= {"subject": _("Vedic astrology"), "limit": _("A tradition, not a prediction")}
        svg = render_to_string("site/picture.svg", parts | {"footer": footer, "height": footer + 66})
        family = "Noto Serif CJK SC"
        fonts: dict[str, Any] = {"font_family": family, "serif_family": family, "sans_serif_family": family}
        png = bytes(resvg_py.svg_to_bytes(svg, zoom=ZOOM, skip_system_fonts=True, font_files=[str(FONT)], **fonts))
        return _marked_as_generated(png, host) if ai_label else png


def _marked_as_generated(png: bytes, host: str) -> bytes:
    """China asks for a label in the file's metadata as well as the visible one."""
    chunk = b"tEXtAIGC\0" + json.dumps({"Label": "1", "ContentProducer": host}).encode()
    whole = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return png[:_AFTER_HEADER] + whole + png[_AFTER_HEADER:]
