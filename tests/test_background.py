import subprocess
import sys

SPAWN_AND_EXIT = """
import asyncio
from jyotisha import background

async def push():
    await asyncio.sleep(0.2)
    print("pushed")

background.spawn(push())
"""


def test_a_command_lets_what_it_spawned_finish_before_it_exits():
    assert subprocess.check_output([sys.executable, "-c", SPAWN_AND_EXIT], text=True) == "pushed\n"
