from typing import Any

from jyotisha.accounts.places import index
from jyotisha.accounts.places.addresses import Found, locate


def search_box(query: str, token: str = "") -> dict[str, Any]:
    """The context of `accounts/place_search.html`: the chosen place, or else the matches for what was typed."""
    chosen = index.find(token)
    found = Found([chosen]) if chosen else locate(query)
    return {"query": query.strip(), "chosen": chosen, "places": found.places, "is_partial": found.is_partial}
