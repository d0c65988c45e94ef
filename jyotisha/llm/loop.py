from collections.abc import Awaitable, Callable

from jyotisha.llm.tools import Toolbox
from jyotisha.llm.writers import Draft, TextSink, ToolResult, Writer, WriterFailed

MAX_DRAFTS = 5
MAX_CALLS_A_DRAFT = 8


async def converse(
    writer: Writer, toolbox: Toolbox, on_text: TextSink, on_draft: Callable[[Draft], Awaitable[None]]
) -> None:
    """Ask, run the tools, hand back their results, and repeat until the writer calls none."""
    results: list[ToolResult] = []
    for _ in range(MAX_DRAFTS):
        draft = await writer.write(results, on_text)
        await on_draft(draft)
        if not draft.calls:
            return
        if len(draft.calls) > MAX_CALLS_A_DRAFT:
            break
        results = []
        for call in draft.calls:
            results.append(await toolbox.run(call))
            if toolbox.is_stuck:
                raise WriterFailed("tool_loop")
    raise WriterFailed("tool_loop")
