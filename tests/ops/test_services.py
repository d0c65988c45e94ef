import psycopg
import pytest
import redis

from jyotisha.ops.services import Postgres, Redis

pytestmark = pytest.mark.postgresql  # where both servers are known to be installed


def test_postgresql_keeps_its_data_across_a_restart_and_leaves_nothing_behind():
    with Postgres() as server:
        with psycopg.connect(server.url) as before:
            before.execute("CREATE TABLE kept AS SELECT 7")
        server.stop()
        with pytest.raises(psycopg.OperationalError):
            psycopg.connect(server.url)
        server.start()
        with psycopg.connect(server.url) as after:
            assert after.execute("TABLE kept").fetchall() == [(7,)]
    assert server.process.poll() is not None
    assert not server.folder.exists()


def test_redis_restarts_empty():
    with Redis() as server, redis.Redis.from_url(server.url) as client:
        client.set("key", "value")
        server.stop()
        server.start()
        assert client.get("key") is None
