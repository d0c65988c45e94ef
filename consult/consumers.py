from typing import Any

from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict
from django.utils import translation

from consult.access import conversations_of
from consult.live import group_of
from consult.models import Conversation
from consult.updates import render_updates

REFUSED = 4403


class ConversationSocket(AsyncWebsocketConsumer):
    """Sends a page the fragments that it lacks. It takes no input: every action is a POST."""

    async def connect(self) -> None:
        self._conversation_id: int = self.scope["url_route"]["kwargs"]["pk"]
        if not await database_sync_to_async(self._find)():
            await self.close(REFUSED)
            return
        query = QueryDict(self.scope["query_string"])
        since, language = query.get("since", ""), query.get("language", "")
        self._seen = int(since) if since.isdecimal() and len(since) < 10 else 0
        self._language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        # Subscribe first and then catch up, so that nothing falls between the two.
        self.groups = [group_of(self._conversation_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.changed({})

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels tidies database connections on one shared thread before each handler. Pushes skip that queue.
        if message["type"] == "snapshot":
            await self.send(message["html"])
        elif message["type"] == "changed":
            await self.changed(message)
        else:
            await super().dispatch(message)

    async def changed(self, event: dict[str, Any]) -> None:
        if "version" in event and event["version"] <= self._seen:
            return
        if (drawn := event.get("drawn")) and drawn["since"] <= self._seen and drawn["language"] == self._language:
            self._seen = event["version"]
            await self.send(drawn["html"])
            return
        # Consumers share one database thread unless given their own, and rendering would queue up on it.
        async with ThreadSensitiveContext():
            updates = await database_sync_to_async(self._catch_up)()
        if updates is None:
            await self.close(REFUSED)
        else:
            await self.send(updates)

    def _find(self) -> Conversation | None:
        user: Any = self.scope["user"]
        return next(iter(conversations_of(user).filter(pk=self._conversation_id)), None) if user.is_active else None

    def _catch_up(self) -> str | None:
        conversation = self._find()
        if not conversation:
            return None
        with translation.override(self._language):
            updates = render_updates(conversation, self._seen)
        self._seen = conversation.version
        return updates
