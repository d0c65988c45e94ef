import hashlib
import logging
import shutil
from pathlib import Path

import pytest

from jyotisha.llm.methods import MethodRegistry
from jyotisha.ops.loopback_model import Call, Say
from rectification import methods
from rectification.models import Case
from tests.support.cases import open_case, recording, results_in
from tests.support.chat import Chat
from tests.support.credits import give_credits

MOVED = "2011年7月搬到成都"
RECORD_MOVE = recording((MOVED, "relocation", "moved"))


@pytest.fixture
def interview(chat, model):
    model.otherwise = lambda request: Say("Thank you.")
    interview = open_case(chat)
    model.requests.clear()
    return interview


def receipts(reply):
    return [(receipt.tool, receipt.code) for receipt in reply.turn.receipts.all()]


def test_setting_the_focus_that_the_batch_set_is_idempotent_and_an_unknown_kind_is_null(interview, model):
    def set_it_again(request):
        question = results_in(request)[0]["next_question"]["id"]
        return Say(Call("set_focus", {"question_id": question, "target_kind": "invite_more", "wording": "还有吗？"}))

    model.queue(RECORD_MOVE, set_it_again, Say("记下了。"))
    reply = interview.tell(MOVED)

    assert receipts(reply) == [("record_evidence", ""), ("set_focus", "")]
    assert results_in(model.requests[-1]) == [{"idempotent": True, "target_kind": None, "wording_used": True}]
    assert (reply.failure, reply.text.endswith("**还有吗？**"), len(interview.case.asked)) == ("", True, 2)


def test_a_focus_may_target_one_kind_and_a_yes_then_asks_for_its_date(interview, model):
    focus = {"question_id": "events-relationship", "target_kind": "married", "wording": "你结过婚吗？"}
    model.queue(Say(Call("set_focus", focus)), Say("好。"), recording(answer="yes"), Say("好。"))
    interview.tell("不知道从哪说起")
    assert "In which year" in interview.tell("是的").text

    model.queue(recording(answer_date_words="2012年10月"), Say("好。"))
    interview.tell("2012年10月")
    assert interview.events == [("relationship", "married", "2012-10-01", "2012-10-31")]


@pytest.mark.parametrize(
    ("response", "code"),
    [
        (recording((MOVED, "travel")), "invalid_domain"),
        (recording((MOVED, "relocation", "married")), "invalid_event_kind"),
        (Say(Call("set_focus", {"question_id": MOVED})), "invalid_focus"),
        (Say(Call("record_evidence", {"events": MOVED})), "tool_call_rejected"),
        (Say(Call("record_evidence", '{"events": [{"words": "2011年7月搬到成都"}]')), "tool_call_rejected"),
        (Say(Call("adopt", {})), "tool_call_rejected"),
    ],
)
def test_each_mistake_leaves_its_own_code_and_can_be_put_right(interview, model, caplog, response, code):
    model.queue(response, RECORD_MOVE, Say("记下了。"))
    with caplog.at_level(logging.WARNING):
        reply = interview.tell(MOVED)

    failed, completed = reply.turn.receipts.all()
    assert (failed.status, failed.code, completed.status) == ("failed", code, "completed")
    assert 0 < len(failed.message) <= 120
    [warning] = (record for record in caplog.records if record.msg == "rectification_tool_failed")
    assert (warning.tool, warning.case, warning.code) == (failed.tool, interview.case.pk, code)
    assert "成都" not in failed.message + warning.tool_message + failed.tool
    assert (reply.failure, len(interview.events)) == ("", 1)


def test_a_case_that_has_gone_missing_has_its_own_code(interview, model):
    def after_removing_the_case(request):
        Case.objects.all().delete()
        return RECORD_MOVE

    model.queue(after_removing_the_case)
    reply = interview.tell(MOVED)
    assert receipts(reply)[0] == ("record_evidence", "invalid_case_id")
    assert (reply.status, reply.failure) == ("failed", "invalid_case_id")


def test_the_unforeseen_is_tool_failed_and_quotes_nothing(interview, model, monkeypatch):
    def crash(*arguments):
        raise KeyError(MOVED)

    monkeypatch.setattr("rectification.interview.evidence.save_event", crash)
    model.queue(RECORD_MOVE)
    receipt = interview.tell(MOVED).turn.receipts.first()
    assert (receipt.code, receipt.message) == ("tool_failed", "KeyError")


def test_a_model_cannot_fail_the_same_way_six_times_and_the_page_explains_once(interview, model):
    model.otherwise = lambda request: recording(("something", "travel"))
    reply = interview.tell("something")

    assert len(model.requests) == 3
    assert [receipt.message.startswith("Not run") for receipt in reply.turn.receipts.all()] == [False, False, True]
    assert interview.text().count("under an area that we don't score") == 1


def test_the_tools_take_the_case_from_the_turn(interview, model, stranger, stranger_client):
    give_credits(stranger, 20)
    other = open_case(Chat(stranger_client, stranger.profiles.get()))
    other.add(("career.promoted", "2015-03"))
    event = {"words": MOVED, "domain": "relocation", "corrects": other.case.events.get().pk}
    model.queue(Say(Call("record_evidence", {"case_id": other.case.pk, "events": [event]})))
    interview.tell(MOVED)
    assert ([each[0] for each in interview.events], [each[0] for each in other.events]) == (["relocation"], ["career"])


def test_a_failure_after_the_evidence_was_saved_recaps_each_event_and_date_once(interview, model):
    events = [
        {"words": MOVED, "domain": "relocation"},
        {"words": "结了婚", "date_words": "2012年10月", "domain": "relationship"},
        {"words": MOVED, "domain": "relocation"},
    ]
    model.queue(Say(Call("record_evidence", {"events": events})), Say("记下", ending="error"))
    reply = interview.tell(f"{MOVED}，2012年10月，结了婚")

    assert reply.text.split("\n\n")[0] == f"Noted: {MOVED}; October 2012 结了婚."
    assert (reply.author, reply.failure, reply.status) == ("fallback", "model_error", "complete")
    assert f"to {interview.range}." in reply.text


@pytest.mark.parametrize(
    ("steps", "ending", "code"),
    [
        ([], "error", "model_error"),
        ([4.0], "tool_use", "model_stalled"),
        ([], "hang_up", "model_cut_short"),
        ([], "refusal", "model_refused"),
        ([], "max_tokens", "model_cut_short"),
    ],
)
def test_a_broken_stream_runs_nothing_half_parsed_and_loses_no_evidence(
    interview, model, settings, steps, ending, code
):
    settings.LLM_STALL_SECONDS = 2
    cut_short = Call("record_evidence", {"events": [{"words": "2011年", "domain": "health"}]})
    model.queue(Say("我记一下。", cut_short, *steps, ending=ending))
    reply = interview.tell(MOVED)

    [event] = interview.case.events.all()
    assert (event.words, str(event.start), event.domain != "health") == (MOVED, "2011-07-01", True)
    assert (reply.author, reply.failure, "我记一下" in reply.text) == ("fallback", code, False)


def test_a_case_opened_under_a_deprecated_method_opens_and_continues_with_it(interview, model, tmp_path, monkeypatch):
    old = interview.case.method_version
    folder = shutil.copytree(Path(methods.__file__).parent, tmp_path / "methods")
    newer = (folder / f"{old}.md").read_text().replace("You are the interviewer", "You are the NEW interviewer")
    (folder / "next.md").write_text(newer)
    with (folder / "registry.toml").open("a") as registry:
        registry.write(f'deprecated = true\n[next]\nsha256 = "{hashlib.sha256(newer.encode()).hexdigest()}"\n')
    for module in ("rectification.cases", "rectification.interview.handler"):
        monkeypatch.setattr(f"{module}.METHODS", MethodRegistry(folder))

    assert interview.tell("嗯").turn.method_version == old
    assert "You are the interviewer" in model.requests[-1]["system"][0]["text"]
    interview.do("end")
    open_case(interview.source).tell("嗯")
    assert "You are the NEW interviewer" in model.requests[-1]["system"][0]["text"]
