import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from jyotisha.ops.db_functions import DECLARED, catalogue, rounds

pytestmark = pytest.mark.django_db
on_postgresql = pytest.mark.postgresql

OLD = "regenerate_reply(integer)"
TRIGGER_FUNCTION = "CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';"


def sql(statements):
    with connection.cursor() as cursor:
        cursor.execute(statements)
        return cursor.fetchall() if cursor.description else None


def run(*arguments):
    output = io.StringIO()
    call_command("db_functions", *arguments, stdout=output)
    return output.getvalue()


def refusal(*arguments):
    with pytest.raises(CommandError) as refused:
        run(*arguments)
    return str(refused.value)


def listed(signature):
    """The rest of its line."""
    [line] = [line for line in run("list").splitlines() if line.startswith(signature)]
    return " ".join(line.removeprefix(signature).split())


def retire(name):
    run("deprecate", name)
    run("retire", name, "--apply")


def caller(body, name="caller"):
    return f"CREATE FUNCTION {name}() RETURNS void LANGUAGE plpgsql AS $body$ BEGIN {body}; END $body$"


@pytest.fixture
def old_function():
    sql("""
        CREATE FUNCTION regenerate_reply(turn integer DEFAULT 7) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
        BEGIN
            RETURN CASE WHEN turn < 0 THEN regenerate_reply(-turn) ELSE format('第%s轮 100%%', turn) END;
        END $$
    """)


@pytest.mark.sqlite
@pytest.mark.parametrize("arguments", [["list"], ["deprecate", "f"], ["retire", "f", "--apply"], ["restore", "f"]])
def test_sqlite_is_told_that_postgresql_is_needed(arguments):
    assert "needs PostgreSQL" in refusal(*arguments)


@on_postgresql
def test_the_code_declares_exactly_what_its_migrations_create():
    assert {function.signature for function in catalogue.functions()} == DECLARED


@on_postgresql
def test_a_function_goes_through_both_rounds_and_back(old_function):
    assert listed(OLD) == "active -"
    assert "not deprecated" in refusal("retire", "regenerate_reply", "--apply")

    run("deprecate", "regenerate_reply")
    run("deprecate", "regenerate_reply")
    assert "Dry run" in run("retire", "regenerate_reply")
    assert (listed(OLD), sql("SELECT regenerate_reply()")) == ("deprecated -", [("第7轮 100%",)])

    run("retire", "regenerate_reply", "--apply")
    assert (listed(OLD), sql("SELECT to_regproc('regenerate_reply')")) == ("retired -", [(None,)])

    run("restore", "regenerate_reply")
    assert (listed(OLD), sql("SELECT regenerate_reply()")) == ("active -", [("第7轮 100%",)])
    assert "not deprecated" in refusal("retire", "regenerate_reply", "--apply")


@on_postgresql
@pytest.mark.parametrize(
    "changes",
    [
        "SELECT 1",
        f"""
        CREATE ROLE "Old System"; CREATE ROLE reader;
        ALTER FUNCTION {OLD} SECURITY DEFINER SET search_path = public;
        ALTER FUNCTION {OLD} OWNER TO "Old System";
        REVOKE ALL ON FUNCTION {OLD} FROM PUBLIC;
        GRANT EXECUTE ON FUNCTION {OLD} TO reader WITH GRANT OPTION;
        COMMENT ON FUNCTION {OLD} IS 'It''s 100% old';
        """,
    ],
)
def test_restoring_keeps_owner_rights_settings_and_comment(old_function, changes):
    facts = """SELECT pg_get_functiondef(oid), proowner, proacl::text, obj_description(oid, 'pg_proc')
               FROM pg_proc WHERE proname = 'regenerate_reply'"""
    sql(changes)
    before = sql(facts)
    retire(OLD)
    run("restore", OLD)
    assert sql(facts) == before


@on_postgresql
def test_restoring_also_takes_back_a_deprecation(old_function):
    assert "neither retired nor deprecated" in refusal("restore", OLD)
    run("deprecate", OLD)
    run("restore", OLD)
    assert listed(OLD) == "active -"


@on_postgresql
def test_a_declared_function_is_kept(old_function, monkeypatch):
    assert "The code declares" in refusal("deprecate", "billing_refuse_change")
    assert listed("billing_refuse_change()").startswith("active the code; trigger append_only on table billing_")
    run("deprecate", OLD)
    monkeypatch.setattr(rounds, "DECLARED", {OLD})
    assert "The code declares" in refusal("retire", OLD, "--apply")


@on_postgresql
@pytest.mark.parametrize(
    ("use", "user"),
    [
        ("CREATE VIEW replies AS SELECT regenerate_reply(1)", "view replies"),
        ("CREATE TABLE t (c text DEFAULT regenerate_reply(1))", "default value for column c of table t"),
        ("CREATE TABLE t (c int CHECK (regenerate_reply(c) > ''))", "constraint t_c_check on table t"),
        ("CREATE TABLE t (c int); CREATE INDEX i ON t (regenerate_reply(c))", "index i"),
        ("CREATE FUNCTION caller() RETURNS text RETURN regenerate_reply(1)", "function caller()"),
        ("CREATE FUNCTION caller() RETURNS text LANGUAGE sql AS 'SELECT regenerate_reply(1)'", "function caller()"),
        (caller("PERFORM public.REGENERATE_REPLY /* why */ (1)"), "function caller()"),
        (caller("PERFORM '--', \"regenerate_reply\"(1)"), "function caller()"),
        (caller("EXECUTE format('SELECT %I(1)', 'regenerate_reply')"), "function caller()"),
        ("CREATE SCHEMA other;" + caller("PERFORM regenerate_reply(1)", "other.caller"), "function other.caller()"),
        (f"ALTER EXTENSION plpgsql ADD FUNCTION {OLD}", "extension plpgsql"),
    ],
)
def test_a_function_in_use_is_never_dropped(old_function, use, user):
    sql(use)
    assert f"still used by {user}" in run("deprecate", OLD)
    assert user in refusal("retire", OLD)
    assert user in refusal("retire", OLD, "--apply")
    assert listed(OLD) == f"deprecated {user}"


@on_postgresql
def test_a_trigger_holds_its_function_until_it_is_dropped():
    sql(TRIGGER_FUNCTION + "CREATE TABLE t (c int); CREATE TRIGGER stamps BEFORE INSERT ON t EXECUTE FUNCTION stamp()")
    run("deprecate", "stamp")
    assert "trigger stamps on table t" in refusal("retire", "stamp", "--apply")
    sql("DROP TRIGGER stamps ON t")
    run("retire", "stamp", "--apply")
    assert listed("stamp()") == "retired -"


@on_postgresql
def test_comments_and_longer_names_are_not_uses(old_function):
    sql(caller("-- was regenerate_reply(1)\n PERFORM regenerate_reply_v2(1), my_regenerate_reply(1)"))
    assert listed(OLD) == "active -"


@on_postgresql
@pytest.mark.parametrize(
    ("call", "used"),
    [
        ("PERFORM regenerate_reply(1, 'new')", False),
        ("PERFORM regenerate_reply()", True),
        ("PERFORM regenerate_reply(greatest(1, 2))", True),
        ("PERFORM regenerate_reply((ARRAY[1, 2])[1] + length('a, b)'))", True),
        ("PERFORM regenerate_reply(length(regenerate_reply(1)), 'new')", True),
        ("EXECUTE 'SELECT regenerate_reply(' || concat_ws(',', 1) || ')'", True),
    ],
)
def test_calls_to_an_overload_are_told_apart_by_their_number_of_arguments(old_function, call, used):
    sql("CREATE FUNCTION regenerate_reply(int, text) RETURNS text RETURN $2;" + caller(call))
    assert listed(OLD) == ("active function caller()" if used else "active -")


@on_postgresql
@pytest.mark.parametrize(
    "typed",
    [
        "regenerate_reply(numeric, character varying[])",
        " PUBLIC.Regenerate_Reply ( DECIMAL(10,2),varchar[] ) ",
        "regenerate_reply（numeric，varchar[]）",
    ],
)
def test_an_overloaded_name_needs_its_signature(old_function, typed):
    other = "regenerate_reply(numeric, character varying[])"
    sql(f"CREATE FUNCTION {other} RETURNS int RETURN 1")
    for step in ("deprecate", "retire"):
        assert refusal(step, "regenerate_reply").splitlines()[1:] == [f"  {OLD}", f"  {other}"]
    retire(typed)
    assert (listed(OLD), listed(other)) == ("active -", "retired -")
    retire("regenerate_reply")
    assert "is overloaded" in refusal("restore", "regenerate_reply")
    run("restore", typed)
    assert (listed(OLD), listed(other)) == ("retired -", "active -")


@on_postgresql
@pytest.mark.parametrize(
    ("creation", "signature"),
    [
        ('CREATE FUNCTION "Old (100%); Reply"() RETURNS int RETURN 1', '"Old (100%); Reply"()'),
        ("CREATE PROCEDURE tidy(n int, OUT done int) LANGUAGE sql AS 'SELECT 1'", "tidy(integer)"),
        ("CREATE FUNCTION public.lower(text) RETURNS text RETURN 'shadowed'", "lower(text)"),
        ("CREATE TABLE t (); CREATE FUNCTION f() RETURNS void LANGUAGE sql AS 'DELETE FROM t'; DROP TABLE t", "f()"),
    ],
)
def test_unusual_leftovers_go_and_come_back(creation, signature):
    sql(creation)
    retire(signature)
    assert listed(signature) == "retired -"
    run("restore", signature)
    assert listed(signature) == "active -"


@on_postgresql
def test_an_aggregate_is_refused_as_it_could_not_be_restored():
    sql("CREATE AGGREGATE total(int) (sfunc = int4pl, stype = int)")
    run("deprecate", "total")
    assert "is an aggregate" in refusal("retire", "total", "--apply")


@on_postgresql
def test_restoring_never_overwrites_a_newer_function(old_function):
    retire(OLD)
    sql(f"CREATE FUNCTION {OLD} RETURNS text RETURN 'newer'")
    assert "would overwrite" in refusal("restore", OLD)
    assert sql("SELECT regenerate_reply(1)") == [("newer",)]


@on_postgresql
def test_a_failed_restore_keeps_the_saved_definition():
    sql("CREATE TYPE mood AS ENUM ('calm'); CREATE FUNCTION feel(mood) RETURNS int RETURN 1")
    retire("feel")
    sql("DROP TYPE mood")
    assert "mood does not exist" in refusal("restore", "feel(mood)")
    sql("CREATE TYPE mood AS ENUM ('calm')")
    run("restore", "feel")
    assert sql("SELECT feel('calm')") == [(1,)]


@on_postgresql
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("nothing", "has no function"),
        ("now", "has no function"),
        ("pg_catalog.now()", "outside the application's schema"),
        ("regenerate_reply(text)", OLD),
        ("regenerate_reply(", "is not a name"),
        ("regenerate_reply(int); SELECT (1)", "is not a name"),
        ("two words", "is not a name"),
        ("", "is not a name"),
    ],
)
def test_a_wrong_name_is_explained(old_function, typed, cause):
    assert cause in refusal("deprecate", typed)
    assert listed(OLD) == "active -"
