from typing import Any

from django.urls import path

from consult.consumers import ConversationSocket
from consult.other_person import add_person
from consult.views import chat, library

app_name = "consult"
urlpatterns = [
    path("", chat.home, name="home"),
    path("guide/", chat.guide_status, name="guide_status"),
    path("profiles/<int:pk>/ask/", chat.begin, name="begin"),
    path("conversations/", library.search, name="search"),
    path("conversations/<int:pk>/", chat.conversation, name="conversation"),
    path("conversations/<int:pk>/updates/", chat.updates, name="updates"),
    path("conversations/<int:pk>/send/", chat.send, name="send"),
    path("conversations/<int:pk>/stop/", chat.stop, name="stop"),
    path("conversations/<int:pk>/arrange/", library.arrange, name="arrange"),
    path("conversations/<int:pk>/export/", library.export, name="export"),
    path("conversations/<int:pk>/delete/", library.delete, name="delete"),
    path("messages/<int:pk>/retry/", chat.retry, name="retry"),
    path("messages/<int:pk>/rate/", chat.rate, name="rate"),
    path("messages/<int:pk>/add-person/", add_person, name="add_person"),
]

socket_patterns: list[Any] = [path("conversations/<int:pk>/socket/", ConversationSocket.as_asgi())]  # type: ignore[arg-type]
