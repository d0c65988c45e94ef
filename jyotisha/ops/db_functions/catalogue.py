"""What PostgreSQL's catalogue says about the functions in the application's schema."""

from dataclasses import dataclass
from typing import Any

from django.db import connection

from jyotisha.ops.db_functions.calls import may_call

MAX_ARGUMENTS = 100  # PostgreSQL's own limit


@dataclass(frozen=True)
class Function:
    oid: int
    name: str
    arguments: str
    signature: str
    is_aggregate: bool

    @property
    def qualified(self) -> str:
        """For SQL. The bare signature would find a built-in function of the same name first."""
        return f"{column('SELECT quote_ident(current_schema())')[0]}.{self.signature}"


def rows(query: str, *parameters: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, list(parameters))  # type: ignore[arg-type]
        return cursor.fetchall()


def column(query: str, *parameters: object) -> list[Any]:
    return [row[0] for row in rows(query, *parameters)]


def functions() -> list[Function]:
    query = """
        SELECT p.oid, proname, arguments, quote_ident(proname) || '(' || arguments || ')', prokind = 'a'
        FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace, oidvectortypes(proargtypes) arguments
        WHERE nspname = current_schema() ORDER BY proname, arguments
    """
    return [Function(*row) for row in rows(query)]


def users_of(function: Function) -> list[str]:
    return sorted({*_recorded_users(function), *_callers(function)})


def _recorded_users(function: Function) -> list[str]:
    """Triggers, views, defaults, indexes and the like, and the extension or type that it is a part of."""
    query = """
        SELECT pg_describe_object(classid, objid, objsubid) FROM pg_depend
        WHERE refclassid = 'pg_proc'::regclass AND refobjid = %s AND (classid, objid) <> (refclassid, refobjid)
        UNION SELECT pg_describe_object(refclassid, refobjid, refobjsubid) FROM pg_depend
        WHERE classid = 'pg_proc'::regclass AND objid = %s AND deptype IN ('e', 'i')
    """
    return [user.removeprefix("rule _RETURN on ") for user in column(query, function.oid, function.oid)]


def _callers(function: Function) -> list[str]:
    """PostgreSQL records no dependency for a call in a function's body, so read the bodies, in every schema."""
    query = """
        SELECT pg_describe_object('pg_proc'::regclass, p.oid, 0), prosrc
        FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace JOIN pg_language l ON l.oid = prolang
        WHERE p.oid <> %s AND strpos(lower(prosrc), lower(%s)) > 0
            AND nspname NOT IN ('pg_catalog', 'information_schema') AND lanname NOT IN ('c', 'internal')
    """
    counts = _argument_counts(function)
    return [
        caller for caller, body in rows(query, function.oid, function.name) if may_call(body, function.name, counts)
    ]


def _argument_counts(function: Function) -> range:
    """How many arguments a call of its name can have and still mean this function rather than an overload."""
    query = """
        SELECT pronargs - pronargdefaults, pronargs FROM pg_proc p
        WHERE oid = %s AND prokind = 'f' AND provariadic = 0
            AND EXISTS (SELECT FROM pg_proc other WHERE other.proname = p.proname AND other.oid <> p.oid)
    """
    [(fewest, most)] = rows(query, function.oid) or [(0, MAX_ARGUMENTS)]
    return range(fewest, most + 1)


def definition(function: Function) -> list[str]:
    """Statements that make it again, with its owner and comment."""
    query = """
        SELECT pg_get_functiondef(oid), proowner::regrole::text, quote_nullable(obj_description(oid, 'pg_proc'))
        FROM pg_proc WHERE oid = %s
    """
    [(create, owner, comment)] = rows(query, function.oid)
    routine = f"ROUTINE {function.qualified}"
    return [create.strip(), f"ALTER {routine} OWNER TO {owner}", f"COMMENT ON {routine} IS {comment}"]


def grants(function: Function) -> list[list[str]]:
    """Who may call it: each role, with the clause that lets it pass that right on."""
    query = """
        SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
            CASE WHEN is_grantable THEN 'WITH GRANT OPTION' ELSE '' END
        FROM pg_proc, aclexplode(coalesce(proacl, acldefault('f', proowner))) WHERE oid = %s
    """
    return [list(row) for row in rows(query, function.oid)]
