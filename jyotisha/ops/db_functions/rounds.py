"""Retiring a function in two rounds, and taking either back. Each step returns what to tell the operator."""

from collections.abc import Iterable, Iterator

from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from jyotisha.ops.db_functions import DECLARED, catalogue
from jyotisha.ops.db_functions.catalogue import Function
from jyotisha.ops.db_functions.names import choose
from jyotisha.ops.models import FunctionRetirement
from jyotisha.problems import Problem


def listing() -> Iterator[tuple[str, str, list[str]]]:
    """Each signature, its state and what uses it."""
    deprecated = set(FunctionRetirement.objects.filter(retired_at=None).values_list("signature", flat=True))
    for function in catalogue.functions():
        code = ["the code"] if function.signature in DECLARED else []
        state = "deprecated" if function.signature in deprecated else "active"
        yield function.signature, state, code + catalogue.users_of(function)
    for record in FunctionRetirement.objects.exclude(retired_at=None).order_by("signature"):
        yield record.signature, "retired", []


def deprecate(typed: str) -> str:
    function = _undeclared(typed)
    FunctionRetirement.objects.get_or_create(
        name=function.name, arguments=function.arguments, signature=function.signature, retired_at=None
    )
    users = "".join(f"\nIt is still used by {user}." for user in catalogue.users_of(function))
    return f"{function.signature} is deprecated. It works until a later run retires it.{users}"


@transaction.atomic
def retire(typed: str, *, apply: bool) -> str:
    function = _undeclared(typed)
    record = FunctionRetirement.objects.filter(signature=function.signature, retired_at=None).first()
    if not record:
        raise Problem("not_deprecated", f"{function.signature} is not deprecated. Deprecate it first.")
    if users := catalogue.users_of(function):
        raise Problem("in_use", f"{function.signature} is used by {'; '.join(users)}.")
    if function.is_aggregate:
        raise Problem("aggregate", f"{function.signature} is an aggregate, whose definition cannot be saved.")
    drop = f"DROP ROUTINE {function.qualified} RESTRICT"
    if not apply:
        return f"Dry run: nothing was changed. With --apply, this saves the definition and runs:\n  {drop}"
    record.definition, record.grants = catalogue.definition(function), catalogue.grants(function)
    record.retired_at = timezone.now()
    record.save()
    _execute([drop])
    return f"{function.signature} is retired. Its definition is saved, and `restore` brings it back."


@transaction.atomic
def restore(typed: str) -> str:
    record = choose(typed, list(FunctionRetirement.objects.order_by("-pk")))
    if not record:
        raise Problem("not_retired", f"{typed} is neither retired nor deprecated.")
    if record.retired_at:
        _recreate(record)
    record.delete()
    return f"{record.signature} is restored, and no longer deprecated."


def _undeclared(typed: str) -> Function:
    function = choose(typed, catalogue.functions())
    if not function:
        raise Problem("unknown_function", f"The application's schema has no function {typed}. See `list`.")
    if function.signature in DECLARED:
        raise Problem("declared", f"The code declares that it uses {function.signature}.")
    return function


def _recreate(record: FunctionRetirement) -> None:
    if record.signature in _by_signature():
        raise Problem("exists", f"{record.signature} has been created anew, and restoring would overwrite it.")
    # As in pg_restore: an old function may name tables that are gone.
    _execute(["SET LOCAL check_function_bodies = off", *record.definition])
    function = _by_signature()[record.signature]
    if (defaults := catalogue.grants(function)) != record.grants:
        _execute(f"REVOKE ALL ON ROUTINE {function.qualified} FROM {role}" for role, _option in defaults)
        _execute(f"GRANT EXECUTE ON ROUTINE {function.qualified} TO {role} {option}" for role, option in record.grants)


def _by_signature() -> dict[str, Function]:
    return {function.signature: function for function in catalogue.functions()}


def _execute(statements: Iterable[str]) -> None:
    try:
        with connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
    except DatabaseError as error:
        raise Problem("database_refused", f"PostgreSQL refused, and nothing was changed: {error}") from error
