"""A model's part in the interview, through the real turn and the real SDK."""

import json
import re
import threading

import pytest

from jyotisha.benchmarks import prompts
from jyotisha.ops.loopback_model import Call, Say
from rectification import scoring
from rectification.interview.projection import BRIEF_BYTES
from tests.support.cases import LIFE, open_case, recording, results_in
from tests.support.sockets import Socket

MOVED = "2011年7月搬到成都"
RECORD_MOVE = recording((MOVED, "relocation", "moved"))
RANGE_SENTENCE = re.compile(r"The range (?:changed from (\S+) to|is still) (\S+)\.")


@pytest.fixture
def interview(chat, model):
    model.otherwise = lambda request: Say("Thank you.")
    return open_case(chat)


def brief_in(request):
    return request["system"][1]["text"].splitlines()[1]


def test_a_sentence_with_the_old_range_gives_way_to_the_servers(interview, model):
    interview.add(LIFE[0])
    old = interview.range
    model.queue(RECORD_MOVE, Say(f"现在的范围是{old}。搬家是件大事。"))
    written, fact, _question = interview.tell(MOVED).text.split("\n\n")

    assert interview.range != old
    assert (written, fact) == ("搬家是件大事。", f"The range changed from {old} to {interview.range}.")
    assert "现在的范围" not in interview.text()


def test_the_model_learns_the_new_range_before_it_writes_and_may_repeat_it(interview, model):
    model.queue(
        Say("我先记一下。", *RECORD_MOVE.steps), lambda request: Say(f"现在是{results_in(request)[0]['range']}。")
    )
    reply = interview.tell(MOVED)
    assert reply.text.startswith(f"现在是{interview.range}。\n\n")
    assert results_in(model.requests[-1])[0]["delivers"] is False


def test_three_sentences_are_trimmed_to_one_and_the_notice_of_no_rescoring_survives(interview, model):
    model.queue(Say("第一句。第二句。第三句。"))
    assert interview.tell("让我想想").text.startswith("第一句。\n\nNothing was rescored this turn.\n\n")


def test_three_sentences_are_trimmed_to_one_and_the_notice_of_failure_survives(interview, model, monkeypatch):
    monkeypatch.setattr(scoring, "score", lambda evidence: 1 / 0)
    model.queue(RECORD_MOVE, Say("第一句。第二句。第三句。"))
    assert interview.tell(MOVED).text.startswith("第一句。\n\nThe comparison failed this time.")
    assert "comparison failed" in results_in(model.requests[-1])[0]["reply"]


def test_the_models_own_question_is_dropped_when_the_server_asks_one(interview, model):
    model.queue(RECORD_MOVE, Say("记下了。你结婚了吗？"))
    text = interview.tell(MOVED).text
    assert (text.split("\n\n")[0], text.count("?"), "？" in text) == ("记下了。", 1, False)


def test_an_invented_range_reaches_no_socket_frame(interview, model):
    connected = threading.Event()
    model.queue(
        Say(connected, *RECORD_MOVE.steps), Say("应该就在14:", "1", "0到14:20之", "间，有9", "5%对得上。记下了。")
    )
    interview.post(f"{interview.url}tell/", text=MOVED, wait=False)

    with Socket(interview.client, interview.conversation) as socket:
        connected.set()
        frames = socket.frames_until("The range changed")
    assert not any(words in frame for frame in frames for words in ("应该就在", "14:10到", "对得上"))
    assert "记下了。" in frames[-1]
    assert interview.last.turn.dropped_sentences == 1


def test_a_choice_with_a_typed_event_gives_one_range_sentence_and_one_new_question(interview, model):
    interview.add(*LIFE[2:5])
    before, asked = interview.range, len(interview.case.asked)
    model.queue(RECORD_MOVE, Say("记下了。"))
    reply = interview.press("0", text=MOVED)

    assert RANGE_SENTENCE.findall(reply.text) == [(before, interview.range)]
    evidence = interview.case.scorings.last().evidence
    assert (len(evidence.events), len(evidence.answers)) == (4, 1)
    assert len(interview.case.asked) == asked + 1


def test_with_nine_candidates_that_year_resolves_and_the_brief_keeps_turns_and_evidence(interview, model):
    interview.add(LIFE[0], LIFE[3], LIFE[1])
    model.queue(recording(("那年10月结婚", "relationship", "married")), Say("记下了。"))
    interview.tell("那年10月结婚")

    assert interview.events[-1] == ("relationship", "married", "2011-10-01", "2011-10-31")
    brief = json.loads(brief_in(model.requests[-2]))
    assert len({candidate["time"] for candidate in brief["candidates"]}) == len(brief["candidates"]) == 9
    assert all(set(candidate) == {"time", "score", "status", "range"} for candidate in brief["candidates"])
    assert any("July 2011" in turn for turn in brief["recent_turns"])
    assert len(brief["evidence"]["events"]) == 3


@pytest.mark.parametrize(("events", "has_candidates"), [(30, True), (59, False)])
def test_over_budget_candidate_detail_goes_first(interview, model, events, has_candidates):
    interview.add(LIFE[0])
    case = interview.case
    for number in range(events):
        year = 1995 + number % 30
        case.events.create(words="事" * 500, domain="career", start=f"{year}-01-01", end=f"{year}-01-31")
    for _ in range(4):
        interview.tell("长" * 4000)

    text = brief_in(model.requests[-1])
    brief = json.loads(text)
    assert len(text.encode()) <= BRIEF_BYTES
    assert bool(brief["candidates"]) == has_candidates
    assert not any("range" in candidate for candidate in brief["candidates"])
    assert (len(brief["recent_turns"]), brief["evidence"]["event_count"]) == (6, events + 1)


def test_the_model_cannot_supply_a_date_of_its_own(interview, model):
    invented = {"words": "大二那年搬家", "date_words": "2009年", "domain": "relocation"}
    model.queue(Say(Call("record_evidence", {"events": [invented]})), Say("记下了。"))
    reply = interview.tell("大二那年搬家")
    assert (reply.turn.receipts.first().code, interview.case.events.filter(start__isnull=False).count()) == (
        "invalid_quote",
        0,
    )


@pytest.mark.parametrize(
    ("wording", "is_used"),
    [
        ("还有别的印象深的事吗？", True),
        ("2015年搬过家吗？", False),
        ("你是下午两点十分出生的吗？", False),
        ("很好。还有吗？", False),
        ("请继续。", False),
    ],
)
def test_the_model_may_word_the_question_unless_its_wording_fails(interview, model, wording, is_used):
    model.queue(Say(Call("set_focus", {"question_id": "events-1", "wording": wording})), Say("好。"))
    text = interview.tell("嗯").text
    assert (wording in text, "Which turning points" in text) == (is_used, not is_used)


def test_compare_and_offer_reach_the_model_as_conclusions_only(interview, model):
    interview.add(*LIFE)
    model.queue(Say(Call("compare_candidates", {}), Call("offer_candidates", {})), Say("好的。"))
    reply = interview.tell("看看结果")

    compared, offered = results_in(model.requests[-1])
    assert set(compared) == set(offered)
    assert set(offered) == {
        *("range", "time", "fit_percent", "chance_fit_percent", "support", "adoptable", "why_not"),
        *("candidates", "verification"),
    }
    assert (len(compared["candidates"]), len(offered["candidates"]), len(offered["verification"])) == (9, 3, len(LIFE))
    assert (offered["range"], reply.card) == (interview.range, "delivery")
    assert len(interview.case.scorings.last().output["support_by_minute"]) == 61


def test_each_kind_of_turn_gets_only_its_own_sections_and_tools(interview, model):
    def sent():
        request = model.requests[-1]
        return request["system"][0]["text"], {tool["name"] for tool in request["tools"]}

    interview.tell("嗯")
    evidence, evidence_tools = sent()
    interview.deliver()
    button, button_tools = sent()
    interview.tell("这个结果可靠吗")
    discussion, discussion_tools = sent()

    marks = ["call offer_candidates", "already recorded and scored", "result card is on the page"]
    for own_mark, instructions in zip(marks, (evidence, button, discussion), strict=True):
        assert [mark for mark in marks if mark in instructions] == [own_mark]
        assert not re.search(r"\.md|\.toml|/methods|reading-1", instructions)
    assert ("read_case" in evidence_tools, button_tools, "set_focus" in discussion_tools) == (
        False,
        {"set_focus"},
        False,
    )


def test_a_question_about_the_result_is_answered_in_full(interview, model):
    interview.deliver()
    answer = f"Your events fit at {interview.result.fit}%. Chance does well too. Treat it as a guess."
    model.queue(Say(Call("read_case", {})), Say(f"{answer} It is 99% certain."))
    assert interview.tell("Is this reliable?").text == answer
    assert results_in(model.requests[-1])[0]["range"] == interview.range


def test_a_typical_evidence_turn_keeps_to_its_budget(interview, model):
    requests = prompts.record_last_turn(interview.case, model)
    assert len(requests) == 2
    assert max(map(prompts.fixed_size, requests)) <= 8000
    assert sum(map(prompts.size, requests)) <= 30_000
    assert requests[0]["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert requests[0]["system"] == requests[1]["system"]
