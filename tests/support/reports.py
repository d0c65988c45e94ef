"""Drives reports through the real views, coordinator, tasks and SDK. Only the model's answers are scripted."""

import json
from uuid import uuid4

from django.utils import timezone

from billing import ledger, pricing
from billing.models import Feature
from consult.reports.chain import coordinator
from consult.reports.models import Chain, Job, Report
from jyotisha.ops.loopback_model import Say
from tests.support.chat import settle, text_of

SECTIONS = ["career_nature", "career_advice"]
DRAFT = "Mars rules your work. You will certainly be promoted."
REPAIRED = "Mars rules your work. You may enjoy leading."
ADVICE = "Choose one hard goal."
OVERCLAIM = {"place": "body", "quote": "You will certainly be promoted.", "problem": "This promises an outcome."}


def say(answer):
    return Say(json.dumps(answer))


def written(nature=DRAFT, advice=ADVICE, *, assumptions=(), contradicts=None, **others):
    """A section given as None is left out."""
    texts = {"career_nature": nature, "career_advice": advice, **others}
    sections = [
        {"key": key, "text": text, "contradicts_fact": contradicts if key == "career_nature" else None}
        for key, text in texts.items()
        if text is not None
    ]
    return say({"sections": sections, "assumptions": list(assumptions), "open_questions": []})


def passed(**more):
    return say({"issues": [], "verdict": "passed", **more})


def faulted(*issues, verdict="repairable", **more):
    return say({"issues": list(issues or [OVERCLAIM]), "verdict": verdict, **more})


def resolution(**changes):
    return {
        "issue_id": "issue-1",
        "place": "body",
        "index": None,
        "quote": "You may enjoy leading.",
        "explanation": "The promise is gone.",
        "status": "resolved",
    } | changes


def repaired_chain():
    return written(), faulted(), written(REPAIRED, None), passed(resolutions=[resolution()])


def message_of(request):
    return json.loads(request["messages"][0]["content"])


def make_due():
    """As if enough time had passed for every delay, deadline and lease."""
    Chain.objects.filter(state="running").update(due_at=timezone.now())
    Chain.objects.exclude(lease_until=None).update(lease_until=timezone.now())


def work(steps=None):
    """Be the continuation worker, for so many sweeps or until there is nothing to do."""
    settle()
    while steps != 0 and coordinator.sweep():
        settle()
        steps = steps and steps - 1


class Desk:
    """One user's latest report."""

    def __init__(self, client, profile):
        self.client = client
        self.profile = profile

    @property
    def report(self):
        return Report.objects.filter(profile=self.profile).latest("pk")

    @property
    def url(self):
        return f"/reports/{self.report.pk}/"

    @property
    def chain(self):
        return self.report.chains.latest("pk")

    @property
    def jobs(self):
        return list(Job.objects.filter(candidate__chain=self.chain).order_by("pk"))

    @property
    def balance(self):
        return ledger.balance(self.profile.owner)

    def submit(self, url, feature=Feature.REPORT, **fields):
        """A field given as None is not sent."""
        form = {"key": uuid4(), "price": pricing.price_of(feature), "review": "on", "auto_repair": "on"}
        data = form | {"sections": SECTIONS} | fields
        return self.client.post(url, {name: value for name, value in data.items() if value is not None})

    def order(self, template="career", **fields):
        return self.submit(f"/reports/new/?profile={self.profile.pk}&template={template}", **fields)

    def rewrite(self, **fields):
        return self.submit(f"{self.url}rewrite/", **fields)

    def edit(self, request="Make it gentler.", **fields):
        return self.submit(f"{self.url}edit/", Feature.REPORT_EDIT, request=request, **fields)

    def produce(self, **fields):
        """Returns the last candidate, once its chain has ended."""
        response = self.order(**fields)
        assert response.status_code == 302, text_of(response)
        work()
        return self.chain.latest

    def click(self, button, candidate=None, **fields):
        """Returns what the page then says."""
        candidate = candidate or self.chain.latest
        data = {"price": pricing.price_of(candidate.chain.feature), **fields}
        return text_of(self.client.post(f"{self.url}texts/{candidate.pk}/{button}/", data, follow=True))

    def withdraw(self, number):
        return text_of(self.client.post(f"{self.url}versions/{number}/withdraw/", follow=True))

    def read(self, candidate=None):
        response = self.client.get(f"{self.url}texts/{candidate.pk}/" if candidate else self.url)
        assert response.status_code == 200
        return text_of(response)
