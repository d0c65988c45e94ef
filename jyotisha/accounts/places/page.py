from typing import Any

from jyotisha.accounts.places import index


def search_box(query: str, token: str = "") -> dict[str, Any]:
    """The context of `accounts/place_search.html`: the chosen place, or else the matches for what was typed."""
    chosen = index.find(token)
    return {"query": query.strip(), "chosen": chosen, "places": [chosen] if chosen else index.search(query)}
