"""A birth form in progress. Each is about one person, and is kept in the session under a key of its own."""

import re
from dataclasses import asdict, dataclass, field
from secrets import token_hex

from django.http import HttpRequest

# The owner's form always has this key, so it is found again from any address.
OWN = "own"

_SESSION = "birth_drafts"
_MOST_KEPT = 10


@dataclass
class Draft:
    key: str = field(default_factory=lambda: token_hex(6))
    typed: dict[str, str] = field(default_factory=dict)
    profile_id: int | None = None
    """Whom it edits, or has been saved as."""
    back_to: str = ""

    @classmethod
    def find(cls, request: HttpRequest, key: str) -> "Draft":
        return cls(**request.session.get(_SESSION, {}).get(key, {"key": key}))

    @classmethod
    def named_by(cls, request: HttpRequest, otherwise: str = "") -> "Draft":
        key = request.POST.get("draft") or request.GET.get("draft") or otherwise
        return cls.find(request, key) if re.fullmatch("[a-z0-9-]{1,40}", key) else cls()

    def keep(self, request: HttpRequest) -> None:
        others = [each for each in request.session.get(_SESSION, {}).items() if each[0] != self.key]
        request.session[_SESSION] = dict([*others, (self.key, asdict(self))][-_MOST_KEPT:])


def forget_drafts_of(request: HttpRequest, profile_id: int) -> None:
    drafts = request.session.get(_SESSION, {})
    request.session[_SESSION] = {key: draft for key, draft in drafts.items() if draft["profile_id"] != profile_id}
