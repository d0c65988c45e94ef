import json

import pytest

from consult.turns import allowance
from jyotisha.ops.loopback_model import Say, Thought
from tests.support.chat import text_of
from tests.support.reports import passed, written


def test_a_provider_that_ignores_the_output_format_has_the_schema_in_its_prompt(desk, model, settings):
    settings.LLM_OUTPUT_FORMAT = False
    settings.REPORT_REVIEWER = settings.REPORT_REVIEWER | {"effort": "none"}
    chatty = Say(Thought("{hm}"), "Here is the report:\n```json\n", *written().steps, "\n```\nEnjoy!")
    model.queue(chatty, Say("<think>{fine}</think>", *passed().steps))
    desk.produce()

    assert desk.chain.state == "ready"
    for job, request in zip(desk.jobs, model.requests, strict=True):
        assert "output_config" not in request
        assert json.loads(request["system"][0]["text"].splitlines()[-1]) == job.request["schema"]


def test_an_overload_is_retried_within_its_job(desk, model):
    model.queue(Say(status=529), written(), Say(ending="error"), passed())
    desk.produce()
    assert (desk.chain.state, [job.calls for job in desk.jobs], desk.balance) == ("ready", [2, 2], 90)


@pytest.mark.parametrize(
    ("answer", "diagnosis"), [(Say(status=401), "JYOTISHA_LLM_API_KEY"), (Say('{"Chengdu": 1}'), "not in the schema")]
)
def test_a_failed_job_tells_staff_why_without_the_text(desk, model, caplog, answer, diagnosis):
    model.queue(answer)
    desk.produce()
    [job] = desk.jobs
    [line] = [record for record in caplog.records if record.msg == "report_job_stopped"]
    assert diagnosis in job.diagnosis and "Chengdu" not in job.diagnosis
    assert (line.diagnosis, desk.balance) == (job.diagnosis, 100)


def test_refunded_calls_use_up_the_daily_cap_and_then_the_guide_writes(desk, model, monkeypatch):
    monkeypatch.setattr(allowance, "UNCHARGED_A_DAY", 2)
    model.queue(written(), passed(), written(), Say(status=500))
    desk.produce()
    assert allowance.has_room(desk.profile.owner)
    desk.produce()

    form = desk.client.get(f"/reports/new/?profile={desk.profile.pk}&template=career")
    assert "The built-in guide will write this" in text_of(form)
    assert (desk.produce().writer, desk.chain.state, len(model.requests)) == ("guide", "ready", 4)
