"""An account that has used everything, with one phrase typed wherever a user or a model can write."""

from dataclasses import dataclass

from django.apps import apps

from jyotisha.accounts.revisions import edit_profile
from jyotisha.ops.loopback_model import Say
from tests.support.cases import LIFE, Interview, open_case
from tests.support.chat import Chat
from tests.support.credits import give_credits
from tests.support.people import make_birth, make_profile, make_user, signed_in
from tests.support.reports import Desk, message_of, say

# Short enough for a name. It would break out of an attribute, a title or a text area.
MARKUP = "\"'></title></textarea><xss xss=1>"
SECRET = "Quokka"


@dataclass
class World:
    chat: Chat
    interview: Interview
    ids: dict

    @property
    def user(self):
        return self.chat.profile.owner


def writing(phrase):
    """A model that repeats the phrase in every reply, report and review."""

    def respond(request):
        if "output_config" not in request:
            return Say(f"You wrote {phrase}.\n\n[Here](javascript:xss) and ![there](//xss.example/a).")
        asked = message_of(request)
        if "write" not in asked:
            issues = [{"place": "body", "quote": phrase, "problem": f"It says {phrase}."}]
            return say({"issues": issues, "verdict": "repairable"})
        text = f"Saturn asks for patience with {phrase}."
        sections = [{"key": key, "text": text, "contradicts_fact": 1} for key in asked["write"]]
        return say({"sections": sections, "assumptions": [text], "open_questions": [text]})

    return respond


def build_world(model, word):
    phrase = f"{word}{MARKUP}"
    model.otherwise = writing(phrase)
    user = make_user(f"{word.lower()}@example.com")
    give_credits(user, 1000)
    profile = make_profile(user, name=phrase, place_label=phrase)
    relative = make_profile(user, is_self=False, name=phrase, place_label=phrase)
    edit_profile(relative, phrase, make_birth(local="1961-02-07 09:10", place_label=phrase))
    chat = Chat(signed_in(user), profile)

    answer = chat.ask(phrase, topic="career")
    finished = open_case(chat)
    finished.adopt()
    finished.must("keep")
    chat.ask(phrase, topic="wealth")
    interview = open_case(chat)
    interview.must("events", what=LIFE[0][0], when=LIFE[0][1], words=phrase)
    interview.tell(phrase)
    desk, order = Desk(chat.client, profile), {"facts": phrase, "instruction": phrase, "auto_repair": None}
    desk.click("adopt", desk.produce(review=None, **order))
    report = desk.report
    desk.produce(**order)

    ids = {
        "profile": profile.pk,
        "relative": relative.pk,
        "revision": relative.revisions.latest("pk").pk,
        "conversation": chat.conversation.pk,
        "answer": answer.pk,
        "offer": interview.case.offer_id,
        "divider": finished.case.dividers.get().pk,
        "case": interview.conversation.pk,
        "finished_case": finished.conversation.pk,
        "event": interview.case.events.get().pk,
        "choice": finished.case.choices.first().pk,
        "report": report.pk,
        "text": report.adopted.candidate_id,
        "version": report.adopted.number,
        "reviewed_report": desk.report.pk,
    }
    return World(chat, interview, ids)


def rows(*labels):
    """Every row of these apps or, with none named, of all but the sessions."""
    return {
        (model._meta.label, row[model._meta.pk.attname]): row
        for model in apps.get_models()
        if model._meta.app_label != "sessions" and model._meta.app_label in (labels or [model._meta.app_label])
        for row in model._base_manager.values()
    }
