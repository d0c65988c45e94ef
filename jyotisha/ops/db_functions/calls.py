"""Finding calls in a function's body. When in doubt, something counts as a call."""

import re
from collections.abc import Container

_TOKEN = re.compile(
    r"""
    (?P<text>\bE'(?:\\.|''|[^'\\])*' | '(?:''|[^'])*' | (?P<tag>\$\w*\$).*?(?P=tag))
    | (?P<comment>--[^\n]* | /\*.*?\*/)
    | "(?:""|[^"])*" | [\w$]+ | \S
    """,
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


def may_call(body: str, name: str, argument_counts: Container[int]) -> bool:
    found = [match for match in _TOKEN.finditer(body) if not match["comment"]]
    # Dynamic SQL calls from inside strings, whose arguments are not known until it runs.
    in_text = re.compile(rf"""(?<![\w$]){re.escape(name)}"?\s*[(']""", re.IGNORECASE)
    if any(match["text"] and in_text.search(match["text"]) for match in found):
        return True
    tokens = [match[0].lower() for match in found]
    return any(
        _count_arguments(tokens[position + 1 :]) in argument_counts
        for position, token in enumerate(tokens[:-1])
        if token.strip('"') == name.lower() and tokens[position + 1] == "("
    )


def _count_arguments(tokens: list[str]) -> int:
    """The tokens start at the call's opening bracket."""
    if tokens[:2] == ["(", ")"]:
        return 0
    depth, count = 0, 1
    for token in tokens:
        depth += (token in ("(", "[")) - (token in (")", "]"))
        if depth == 0:
            break
        count += depth == 1 and token == ","
    return count
