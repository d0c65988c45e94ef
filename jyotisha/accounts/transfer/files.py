"""Reading a file into people, and the problems of those that cannot be read. Nothing is saved."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from jyotisha.accounts.transfer import jhd, sheets
from jyotisha.accounts.transfer.rows import Person, Row, person_in
from jyotisha.limits import MAX_FILE_BYTES
from jyotisha.problems import Problem

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]
_LONGEST_NAME = 40


def read_births(filename: str, content: bytes) -> list[Person | Problem]:
    """Raises a `Problem` if the whole file is at fault."""
    if len(content) > MAX_FILE_BYTES:
        raise Problem("file_too_large", _("A file can have up to 1 MB."))
    path = PurePath(filename)
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1)
    # The library's ranking can put cp1252 above valid UTF-8 that has a single symbol in it.
    decoded = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if decoded is None or path.suffix.lower() in (".xls", ".xlsx", ".et"):
        raise Problem("invalid_file", _("This is not a .jhd or CSV file. In Excel or WPS, choose Save As, then CSV."))
    if path.suffix.lower() == ".jhd":
        return [_read(path.name, partial(jhd.read, str(decoded), path.stem[:_LONGEST_NAME]))]
    records = sheets.records_in(str(decoded))
    if not records:
        raise Problem("empty_file", _("The file has headings, but no people."))
    is_day_first = sheets.day_comes_first(records)
    return [_read(_place_of(record), partial(sheets.row_of, record, is_day_first)) for record in records]


def _place_of(record: sheets.Record) -> str:
    row = _("Row %(line)d") % {"line": record.line}
    return f"{row} {record.cells.get('name', '')[:_LONGEST_NAME]}".strip()


def _read(where: str, row: Callable[[], Row]) -> Person | Problem:
    try:
        return person_in(row())
    except Problem as problem:
        return Problem(problem.code, f"{where} · {problem.message}")
