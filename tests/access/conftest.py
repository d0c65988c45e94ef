import pytest

from tests.access.world import SECRET, build_world
from tests.support.chat import settle


@pytest.fixture
def world(transactional_db, model):
    yield build_world(model, SECRET)
    settle()
