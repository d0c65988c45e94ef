"""From a typed name or signature to the one function that it means."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from django.db import DatabaseError, transaction

from jyotisha.ops.db_functions.catalogue import Function, column
from jyotisha.ops.models import FunctionRetirement
from jyotisha.problems import Problem

Named = TypeVar("Named", bound=Function | FunctionRetirement)

_SIGNATURE = re.compile(r'((?:"[^"]*"|[^"(])+)(?:\((.*)\))?', re.DOTALL)
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")  # not the one in numeric(10, 2)


def choose(typed: str, candidates: Sequence[Named]) -> Named | None:
    """None if no candidate has the name. Of several with one signature, the first."""
    name, arguments = _parse(typed)
    namesakes = [candidate for candidate in candidates if candidate.name == name]
    matches = [candidate for candidate in namesakes if arguments in (None, candidate.arguments)]
    if namesakes and len({match.signature for match in matches}) != 1:
        trouble = "is overloaded" if matches else "has other arguments"
        signatures = "".join(f"\n  {signature}" for signature in sorted({each.signature for each in namesakes}))
        raise Problem("signature_needed", f"{name} {trouble}. Give the signature, one of:{signatures}")
    return matches[0] if matches else None


def _parse(typed: str) -> tuple[str, str | None]:
    """The name and any argument types as the catalogue spells them. PostgreSQL reads both, so `int4` is `integer`."""
    unreadable = Problem(
        "invalid_name", f"{typed!r} is not a name, or a name with argument types such as f(int, text)."
    )
    parts = _SIGNATURE.fullmatch(unicodedata.normalize("NFKC", typed).strip())
    if not parts:
        raise unreadable
    try:
        with transaction.atomic():
            *schema, name = column("SELECT unnest(parse_ident(%s))", parts[1])
            kinds = [kind for kind in _COMMA_OUTSIDE_BRACKETS.split(parts[2] or "") if kind.strip()]
            # A type that has since been dropped stays as typed, which is how `list` shows it.
            types = [column("SELECT to_regtype(%s)::text", kind)[0] or kind.strip() for kind in kinds]
    except DatabaseError:
        raise unreadable from None
    if schema and schema != column("SELECT current_schema()"):
        raise Problem("other_schema", f"{typed} is outside the application's schema.")
    return name, None if parts[2] is None else ", ".join(types)
