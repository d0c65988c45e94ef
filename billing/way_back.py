"""The chat from which a user came to top up. Its composer keeps their text, so they need only be led back there."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest

from jyotisha.accounts.access import signed_in_user

_KEY = "chat_before_credits"
_CHAT = re.compile(r"/(?:conversations/(?P<conversation>\d{1,18})/)?(?:\?profile=(?P<profile>\d{1,18}))?", re.ASCII)


def remember(request: HttpRequest) -> None:
    """From the referrer, so that every link to the credits page has a way back without asking for one."""
    referrer, origin = request.headers.get("Referer", ""), urlsplit(request.build_absolute_uri())
    address = referrer.removeprefix(f"{origin.scheme}://{origin.netloc}")
    if _CHAT.fullmatch(address):
        request.session[_KEY] = address


def recall(request: HttpRequest) -> str:
    """Empty if there is none, or it has been deleted since."""
    user, chat = signed_in_user(request), _CHAT.fullmatch(request.session.get(_KEY, ""))
    if not chat:
        return ""
    named: list[tuple[Any, str]] = [(user.conversations, chat["conversation"]), (user.profiles, chat["profile"])]
    return chat[0] if all(rows.filter(pk=pk).exists() for rows, pk in named if pk) else ""
