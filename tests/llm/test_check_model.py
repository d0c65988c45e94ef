import pytest
from django.core.management import CommandError, call_command

from jyotisha.ops.loopback_model import Call, Say
from tests.support.reports import passed

READING = Say("You tend to take the lead.")
TOOL_CALL = Say(Call("get_chart", {})), Say("I have it.")


def test_a_good_model_passes_all_three(model, settings, capsys):
    settings.REPORT_REVIEWER = {"model": "careful", "effort": "none", "timeout": "60"}
    model.queue(READING, *TOOL_CALL, passed())
    call_command("check_model")
    assert capsys.readouterr().out.count(": works") == 3
    assert (model.requests[3]["model"], list(model.requests[3]["output_config"])) == ("careful", ["format"])


@pytest.mark.parametrize(
    ("answers", "failed", "advice"),
    [
        ([Say("You were born at 03:33."), *TOOL_CALL, passed()], "reading", "JYOTISHA_LLM_MODEL"),
        ([READING, Say("I would rather guess."), passed()], "tool call", "--jinja"),
        ([READING, *TOOL_CALL, Say("It looks fine to me.")], "structured review", "JYOTISHA_REVIEW_MODEL"),
    ],
)
def test_each_failure_names_a_setting_and_the_others_still_run(model, capsys, answers, failed, advice):
    model.queue(*answers)
    with pytest.raises(CommandError, match=f"Failed: {failed}.$"):
        call_command("check_model")
    output = capsys.readouterr().out
    assert output.count(": works") == 2 and advice in output


def test_the_providers_words_are_shown_without_the_key(model, capsys):
    model.otherwise = lambda request: Say(status=401, body={"error": {"message": "Your key loopback has expired"}})
    with pytest.raises(CommandError):
        call_command("check_model")
    output = capsys.readouterr().out
    assert "JYOTISHA_LLM_API_KEY" in output and "Your key <key> has expired" in output


def test_without_a_key_it_says_so():
    with pytest.raises(CommandError, match="JYOTISHA_LLM_API_KEY"):
        call_command("check_model")
