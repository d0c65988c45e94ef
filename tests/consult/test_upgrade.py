"""A conversation that the first release stored, before questions and answers were."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from billing import ledger
from consult.exchanges import question_of
from consult.models import Conversation

RELEASED = ("consult", "0001_initial")
ESSAY = "An essay about your wealth."


def store_as_released(profile):
    executor = MigrationExecutor(connection)
    executor.migrate([RELEASED])
    try:
        model = executor.loader.project_state(RELEASED).apps.get_model
        conversation = model("consult.Conversation").objects.create(owner_id=profile.owner_id, profile_id=profile.pk)
        question = conversation.messages.create(role="user", text="Money?")
        basis = [{"title": "Positions", "lines": ["As they were listed"]}]
        reply = conversation.messages.create(
            role="assistant", author="guide", text=ESSAY, topic="wealth", basis=basis, revision_id=profile.current_id
        )
        conversation.turns.create(
            owner_id=profile.owner_id,
            key="old",
            question=question,
            reply=reply,
            request={"topic": "wealth", "intent": "", "partner": None, "compare_with": None},
            language="en",
            status="done",
            lease_expires_at=timezone.now(),
        )
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
    return Conversation.objects.get(pk=conversation.pk)


def test_it_opens_whole_and_can_be_followed_up(chat, owner, profile, understanding):
    chat.conversation = store_as_released(profile)
    assert all(words in chat.text() for words in ("Money?", ESSAY, "As they were listed", "Career"))

    why = chat.ask("Why do you say that?")
    assert (why.status, ledger.balance(owner)) == ("complete", 100)
    later = chat.ask("And next year?")
    assert (question_of(later).matters, later.is_reading) == (("wealth",), True)
