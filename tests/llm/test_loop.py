import pytest

from jyotisha import background
from jyotisha.llm.loop import MAX_DRAFTS, converse
from jyotisha.llm.model import ModelWriter
from jyotisha.llm.tools import Arguments, Tool, Toolbox
from jyotisha.llm.writers import Prompt, WriterFailed
from jyotisha.ops.loopback_model import Call, Say


async def ignore(anything):
    return {}


def run_loop():
    toolbox = Toolbox([Tool("look", "Looks.", Arguments, ignore)], ignore)
    writer = ModelWriter(Prompt("Be brief.", [{"role": "user", "content": "Hello"}]), toolbox.schemas)
    background.spawn(converse(writer, toolbox, ignore, ignore)).result()
    return writer


def test_the_loop_is_bounded_even_when_every_call_succeeds(model):
    model.otherwise = lambda request: Say(Call("look", {}))
    with pytest.raises(WriterFailed, match="tool_loop"):
        run_loop()
    assert len(model.requests) == MAX_DRAFTS


def test_a_draft_is_repeated_to_the_model_without_blank_text_and_its_usage_adds_up(model):
    model.queue(Say("\n", Call("look", "")), Say("Done."))
    usage = run_loop().usage

    [call] = model.requests[1]["messages"][1]["content"]
    assert (call["type"], call["input"]) == ("tool_use", {})
    assert (usage.calls, usage.output_tokens, usage.cached_tokens) == (2, 100, 0)
