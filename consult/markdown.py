"""Markdown from a model, made safe to show."""

import re

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis

_AFTER_A_LABEL = re.compile(r"[:：]\s")
_LONE_BOLD_MARK = re.compile(r"(?<![*0-9A-Za-z])\*\*(?![*\s])|(?<![*\s])\*\*(?![*0-9A-Za-z])")
_OWN_PAGE = re.compile(r"(/[\w-]+)+/?", re.ASCII)


def _asterisks(state: StateInline, silent: bool) -> bool:
    """CommonMark leaves `**事业：**今年` unbolded, because it expects a space beyond the punctuation."""
    start = state.pos
    if state.src[start] != "*" or not emphasis.tokenize(state, silent):
        return False
    length = state.pos - start
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    # Away from Chinese, a single asterisk beside a bracket is more likely a product.
    if length > 1 or not (before + after).isascii():
        follows_a_label = length > 1 and bool(_AFTER_A_LABEL.fullmatch(state.src[max(0, start - 2) : start]))
        for delimiter in state.delimiters[-length:]:
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip()) or follows_a_label
    return True


def _drop_lone_bold_marks(state: StateCore) -> None:
    """Bold that spans sentences has lost a mark while it streams, or when the guard drops one of them."""
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "text":
                token.content = _LONE_BOLD_MARK.sub("", token.content)


def _own_links_only(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute == "href" and not _OWN_PAGE.fullmatch(value) else value


# No code blocks: an unclosed one would swallow the server's facts. No strikethrough: `~` writes ranges.
_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
_parser.disable(["image", "fence", "code", "lheading", "reference"])
_parser.inline.ruler.before("emphasis", "asterisks", _asterisks)
_parser.core.ruler.after("inline", "lone_bold_marks", _drop_lone_bold_marks)
_cleaner = nh3.Cleaner(attributes={"a": {"href"}, "ol": {"start"}}, attribute_filter=_own_links_only, link_rel=None)


def render_markdown(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_parser.render(text)))


def escape_markdown(text: str) -> str:
    """For a user's words inside a sentence of ours."""
    return re.sub(r"[\\`*_\[\]<>&|#]", r"\\\g<0>", " ".join(text.split()))
