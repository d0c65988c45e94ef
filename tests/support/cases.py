"""Drives a rectification through the real views."""

import json

from billing.pricing import price_of
from jyotisha.ops.loopback_model import Call, Say
from rectification.models import Case
from tests.support.chat import Chat, text_of

LIFE = [
    ("education.enrolled", "2008-09"),
    ("relocation.moved", "2011-07"),
    ("relationship.married", "2012-10"),
    ("career.changed_job", "2016-09"),
    ("children.child_born", "2018-03"),
    ("health.surgery", "2021-05"),
]


def offer_by_button(chat):
    """Ask for the card under the last answer that no case was opened from, reading a topic if there is none."""
    answers = (
        chat.conversation.messages.filter(role="assistant", aside="", offer__case=None) if chat.conversation else []
    )
    answer = answers.last() if answers else chat.ask(topic="career")
    chat.post(f"/messages/{answer.pk}/offer/")
    answer.refresh_from_db()
    return answer


def open_case(chat, **fields):
    offer = offer_by_button(chat).offer
    response = chat.post(f"/offers/{offer.pk}/open/", price=price_of("rectification"), **fields)
    assert response.status_code == 204, text_of(response)
    return Interview(chat, Case.objects.get(offer=offer))


def recording(*events, **arguments):
    """The model's call for events given as (words, domain, kind)."""
    told = [dict(zip(("words", "domain", "kind"), event, strict=False)) for event in events]
    return Say(Call("record_evidence", {"events": told, **arguments}))


def results_in(request):
    """The tool results that a recorded request ends with."""
    return [json.loads(block["content"]) for block in request["messages"][-1]["content"]]


class Interview(Chat):
    def __init__(self, source, case):
        super().__init__(source.client, source.profile)
        self.source = source
        self.conversation = case.conversation
        self._case_id = case.pk

    @property
    def url(self):
        return f"/cases/{self.conversation.pk}/"

    @property
    def case(self):
        return Case.objects.get(pk=self._case_id)

    @property
    def result(self):
        return self.case.scorings.last().result

    @property
    def range(self):
        return "–".join(map(self.case.profile.current.clock, self.result.range))

    @property
    def events(self):
        return [(e.domain, e.kind, str(e.start), str(e.end)) for e in self.case.events.all()]

    def page(self):
        response = self.client.get(self.url, follow=True)
        assert response.status_code == 200
        return response

    def do(self, action, **fields):
        return self.post(f"{self.url}{action}/", **fields)

    def must(self, action, **fields):
        """Returns the last message."""
        response = self.do(action, **fields)
        assert response.status_code < 300, text_of(response)
        return self.last

    def tell(self, text):
        return self.must("tell", text=text)

    def press(self, value, text=""):
        return self.must("press", question=self.case.focus.id, value=value, text=text)

    def add(self, *events):
        for what, when in events:
            self.must("events", what=what, when=when)
        return self.last

    def deliver(self):
        self.add(*LIFE)
        self.must("steer", stop="true")
        assert self.result.adoptable
        return self

    def adoption_form(self):
        return {"scoring": self.case.scorings.last().pk, "time": self.result.time.isoformat()}

    def adopt(self):
        """Deliver, adopt, and answer the check. Returns the adopted time as the user reads it."""
        self.deliver().must("adopt", **self.adoption_form())
        for check in self.case.choices.filter(is_check=True):
            self.must("check", question=check.question_id, value="0")
        return self.case.adoption.clock(self.case.adoption.instant)
