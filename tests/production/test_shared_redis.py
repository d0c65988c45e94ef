import asyncio
import runpy
from pathlib import Path

import pytest
from django.utils.module_loading import import_string

from consult.live import group_of
from jyotisha.ops.services import Redis
from jyotisha.settings import services


@pytest.mark.postgresql
def test_two_sites_on_one_redis_do_not_hear_each_other(monkeypatch):
    def layer_at(url):
        monkeypatch.setenv("REDIS_URL", url)
        layer = runpy.run_path(Path(services.__file__))["CHANNEL_LAYERS"]["default"]
        return import_string(layer["BACKEND"])(**layer["CONFIG"])

    async def first_heard(ours, theirs):
        socket = await ours.new_channel()
        await ours.group_add(group_of(1), socket)
        hearing = asyncio.create_task(ours.receive(socket))
        while not hearing.done():  # a subscription takes effect a moment after it is sent
            await theirs.group_send(group_of(1), {"site": "theirs"})
            await ours.group_send(group_of(1), {"site": "ours"})
            await asyncio.wait([hearing], timeout=0.2)
        await asyncio.gather(ours.flush(), theirs.flush())
        return hearing.result()

    with Redis() as redis:
        layers = layer_at(redis.url), layer_at(redis.url.removesuffix("0") + "1")
        assert asyncio.run(first_heard(*layers)) == {"site": "ours"}
