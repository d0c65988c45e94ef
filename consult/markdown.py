"""Markdown from a model, made safe to show."""

import re

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_BOLD = re.compile(r"\*\*(?=\S)([^*\n\[\]`\\&]+)(?<=\S)\*\*")
_OWN_PAGE = re.compile(r"(/[\w-]+)+/?", re.ASCII)


def _bold(state: StateInline, silent: bool) -> bool:
    """CommonMark leaves `**事业：**今年` unbolded, because it expects a space after the punctuation."""
    match = _BOLD.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("strong_open", "strong", 1)
        state.push("text", "", 0).content = match[1]
        state.push("strong_close", "strong", -1)
    state.pos = match.end()
    return True


def _own_links_only(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute == "href" and not _OWN_PAGE.fullmatch(value) else value


# No code blocks: an unclosed one would swallow the server's facts. No strikethrough: `~` writes ranges.
_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
_parser.disable(["image", "fence", "code", "lheading", "reference"])
_parser.inline.ruler.before("emphasis", "bold", _bold)
_cleaner = nh3.Cleaner(attributes={"a": {"href"}, "ol": {"start"}}, attribute_filter=_own_links_only, link_rel=None)


def render_markdown(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_parser.render(text)))


def escape_markdown(text: str) -> str:
    """For a user's words inside a sentence of ours."""
    return re.sub(r"[\\`*_\[\]<>&|#]", r"\\\g<0>", " ".join(text.split()))
