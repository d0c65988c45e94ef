import pytest

from jyotisha.accounts.places.index import search


@pytest.fixture
def birth_form():
    """The values of a filled-in birth form, with `place` chosen from the search."""

    def fill(place="成都", **changes):
        usual = {"name": "Lin", "calendar": "gregorian", "date": "1995-05-03", "time_kind": "record", "time": "14:20"}
        return usual | {"place_query": place, "place": search(place)[0].token} | changes

    return fill
