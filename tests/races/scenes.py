"""An account with one of everything, made without running a turn or a job, and all that can be done to it."""

from datetime import date
from functools import cached_property
from uuid import uuid4

from django.test.client import ClientHandler
from django.utils import timezone

from billing import pricing
from consult.models import Message, Turn
from consult.reports.chain import coordinator, jobs
from consult.reports.models import Job
from consult.turns import closing
from jyotisha.accounts.life.actions import change_life
from jyotisha.accounts.revisions import edit_profile
from rectification.methods import METHODS
from rectification.models import LifeEvent, Scoring
from rectification.scoring_jobs import request_scoring
from rectification.tasks import run_scoring
from tests.staff.work import charged_case, running_turn
from tests.support.cases import LIFE
from tests.support.credits import give_credits
from tests.support.people import PASSWORD, make_birth, make_profile, make_user, signed_in
from tests.support.reports import Desk

# Loading the middleware for each of hundreds of clients would cost more than their requests.
HANDLER = ClientHandler(enforce_csrf_checks=False)


class Scene:
    """Each action sets up what it needs, and returns the function that does it."""

    def __init__(self, is_self=False):
        self.owner = make_user()
        give_credits(self.owner, 100)
        self.profile = make_profile(self.owner, is_self=is_self, minutes=30 if is_self else 5)

    def client(self):
        client = signed_in(self.owner)
        client.handler = HANDLER
        return client

    def post(self, url, **fields):
        client = self.client()
        return lambda: client.post(url, {"key": uuid4(), **fields})

    @cached_property
    def answer(self):
        """A reply that failed, which can be retried and rated."""
        turn = running_turn(self.profile)
        closing.fail(turn.pk, "model_error")
        return turn.reply

    @cached_property
    def turn(self):
        turn = running_turn(self.profile)
        Message.objects.filter(pk=turn.reply_id).update(text="Work suits you.")
        return turn

    @cached_property
    def conversation(self):
        return f"/conversations/{self.answer.conversation_id}/"

    def delete_account(self):
        return self.post("/account/", password=PASSWORD)

    def delete_profile(self):
        return self.post(f"/profiles/{self.profile.pk}/delete/")

    def edit_birth(self):
        return lambda: edit_profile(self.profile, "Lin", make_birth("1990-05-03 14:25"))

    def undo_edit(self):
        edit_profile(self.profile, "Lin", make_birth("1990-05-03 14:10"))
        return self.post(f"/profiles/{self.profile.pk}/undo/{self.profile.current_id}/")

    def edit_life(self):
        return lambda: change_life(self.profile, {"status": "married"})

    def ask(self):
        return self.post(f"/profiles/{self.profile.pk}/ask/", text="Hello", intent="small_talk")

    def delete_conversation(self):
        return self.post(f"{self.conversation}delete/")

    def send(self):
        return self.post(f"{self.conversation}send/", text="Hello", intent="small_talk")

    def retry(self):
        return self.post(f"/messages/{self.answer.pk}/retry/")

    def rate(self):
        return self.post(f"/messages/{self.answer.pk}/rate/", reasons=["unsure_time"])

    def rename(self):
        return self.post(f"{self.conversation}arrange/", title="Work", pinned="yes")

    def delete_in_mid_reply(self):
        return self.post(f"/conversations/{self.turn.conversation_id}/delete/")

    def stop(self):
        return self.post(f"/conversations/{self.turn.conversation_id}/stop/")

    def close_interrupted(self):
        Turn.objects.filter(pk=self.turn.pk).update(lease_expires_at=timezone.now())
        return closing.close_interrupted

    @cached_property
    def case(self):
        """Delivered, with an adoptable result. Every scene tells the same life, so it is scored once."""
        case = charged_case(self.profile, delivered=True, stopped=True, method_version=METHODS.current.version)
        for what, when in LIFE:
            (domain, kind), day = what.split("."), date.fromisoformat(f"{when}-01")
            LifeEvent.objects.create(
                case=case, words=kind, domain=domain, kind=kind, start=day, end=day.replace(day=28)
            )
        run = request_scoring(case)
        if done := Scoring.objects.filter(status="done").values("status", "output").first():
            Scoring.objects.filter(pk=run.pk).update(**done)
        else:
            run_scoring(run.pk)
        return case

    def on_case(self, action, **fields):
        return self.post(f"/cases/{self.case.conversation_id}/{action}/", **fields)

    def delete_source(self):
        return self.post(f"/conversations/{self.case.conversation_id}/delete/")

    def adopt_time(self):
        run = self.case.scorings.last()
        return self.on_case("adopt", scoring=run.pk, time=run.result.time.isoformat())

    def add_event(self):
        return self.on_case("events", what="career.promoted", when="2019-04")

    def pause_case(self):
        return self.on_case("back")

    def end_case(self):
        return self.on_case("end")

    def order_report(self):
        desk = Desk(self.client(), self.profile)
        return lambda: desk.order(review=None)

    @cached_property
    def draft(self):
        """Written, and waiting for the coordinator to finish its chain."""
        self.order_report()()
        job = Job.objects.get(candidate__chain__report__profile=self.profile)
        jobs.run(str(job.key))
        return job.candidate

    def on_report(self, action, **fields):
        return self.post(f"/reports/{self.draft.chain.report_id}/{action}/", **fields)

    def delete_report(self):
        return self.on_report("delete")

    def continue_report(self):
        chain = self.draft.chain_id
        return lambda: coordinator.advance(chain)

    def cancel_report(self):
        return self.on_report(f"texts/{self.draft.pk}/cancel")

    def read_draft(self):
        client, url = self.client(), f"/reports/{self.draft.chain.report_id}/texts/{self.draft.pk}/"
        return lambda: client.get(url)

    def rewrite_report(self):
        return self.on_report("rewrite", price=pricing.price_of("report"), sections=["career_advice"])

    def adopt_report(self):
        coordinator.advance(self.draft.chain_id)
        return self.on_report(f"texts/{self.draft.pk}/adopt")
