"""What a failed model call means: whether to repeat it, and what staff should change.

A provider's error message can quote the request. It is searched for the names of our fields and never repeated.
"""

import re
from dataclasses import dataclass

import anthropic
import httpx2

from jyotisha.llm.stream import Response

_BUSY = {429, 503, 529}
_LONGEST_PAUSE = 10.0
# An error inside a stream comes with status 200, so its type stands for the status that it would have had.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}
_ADDRESS = "check JYOTISHA_LLM_BASE_URL (without /v1)"
_MODEL = "JYOTISHA_LLM_MODEL or JYOTISHA_REVIEW_MODEL"
_BY_STATUS = {
    401: "check JYOTISHA_LLM_API_KEY, and that it is for this address and region",
    402: "top up the account with the provider",
    403: "check that JYOTISHA_LLM_API_KEY may use this model from this region",
    404: f"{_ADDRESS} and {_MODEL}",
    413: "the request is too large for the provider",
    429: "the account's rate limit or balance with the provider is used up",
}
_BY_MENTION = {
    r"inspection|content.?filter|sensitive|high risk|敏感": "the provider's content filter refused it",
    r"balance|arrearage|余额|欠费": _BY_STATUS[402],
    r"context.?(size|length|window)|too long|超长": "give the model a context of 32,000 tokens or more",
    r"jinja|support tools": "choose a model that calls tools, and start llama-server with --jinja",
    r"effort": "change JYOTISHA_LLM_EFFORT, or set JYOTISHA_REVIEW_EFFORT=none",
    r"output_config|format|json_schema": "set JYOTISHA_LLM_OUTPUT_FORMAT=off and JYOTISHA_REVIEW_EFFORT=none",
    r"thinking|reasoning": "change or unset JYOTISHA_LLM_THINKING",
    r"max_tokens": "lower JYOTISHA_LLM_MAX_TOKENS",
    r"model|模型": f"check {_MODEL}",
}


@dataclass(frozen=True)
class Fault:
    code: str
    diagnosis: str
    is_outage: bool = False
    """Whether the provider would fail any other request too."""
    may_pass: bool = False
    """Whether the same request could succeed a moment later."""
    was_turned_away: bool = False
    """Whether the provider certainly did not take the request on."""
    retry_after: float | None = None


def of_error(error: Exception) -> Fault:
    if isinstance(error, anthropic.APIStatusError):
        return _of_status(error)
    cause = error.__cause__ if isinstance(error, anthropic.APIConnectionError) and error.__cause__ else error
    name = type(cause).__name__
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
        diagnosis = f"{name}: {_ADDRESS} and the network"
        return Fault("model_error", diagnosis, is_outage=True, may_pass=True, was_turned_away=True)
    if isinstance(cause, TimeoutError | httpx2.TimeoutException):
        advice = "set JYOTISHA_LLM_THINKING=off, or raise JYOTISHA_LLM_STALL_SECONDS"
        return Fault("model_stalled", f"the model fell silent: {advice}", is_outage=True)
    if isinstance(cause, httpx2.UnsupportedProtocol):
        return Fault("model_error", f"{name}: {_ADDRESS}, which begins with https:// or http://", is_outage=True)
    return Fault("model_error", f"{name}: the answer broke off or was unreadable", is_outage=True, may_pass=True)


def of_ending(response: Response) -> Fault | None:
    """What is wrong with a stream that ended without an error, if anything is."""
    if response.stop_reason in ("end_turn", "tool_use"):
        return None
    if response.stop_reason == "refusal":
        return Fault("model_refused", "the model declined")
    if not response.has_begun:
        diagnosis = f"the answer was no Messages stream: {_ADDRESS} and JYOTISHA_LLM_API_KEY"
        return Fault("model_error", diagnosis, is_outage=True)
    if response.stop_reason is None:
        return Fault("model_cut_short", "the stream ended early", is_outage=True, may_pass=True)
    if response.stop_reason != "max_tokens":
        return Fault("model_cut_short", f"the stop reason was {_token(response.stop_reason)}")
    if response.is_thinking:
        advice = "set JYOTISHA_LLM_THINKING=off or JYOTISHA_LLM_EFFORT=low, or raise JYOTISHA_LLM_THINKING_TOKENS"
        return Fault("model_cut_short", f"thinking used up the tokens: {advice}")
    return Fault("model_cut_short", "the tokens ran out: check JYOTISHA_LLM_MAX_TOKENS and the model's context size")


def _of_status(error: anthropic.APIStatusError) -> Fault:
    kind, in_stream = _token(error.type), error.status_code == 200
    status = _STATUS_OF_TYPE.get(kind, 500) if in_stream else error.status_code
    said = str(error.api_message or error.body or "").lower()
    mentioned = next((advice for words, advice in _BY_MENTION.items() if re.search(words, said)), "")
    if status in (400, 422):
        advice = mentioned or "the provider rejects the request: run jyotisha check_model"
    else:
        # llama.cpp reports a model without tools as a fault of its own.
        advice = _BY_STATUS.get(status) or (mentioned if "jinja" in said else "the provider is overloaded or down")
    heading = f"{'stream' if in_stream else f'HTTP {status}'} {kind}".strip()
    return Fault(
        "model_error",
        f"{heading}: {advice}",
        is_outage=status not in (400, 413, 422),
        may_pass=status in (408, 409, 429) or status >= 500,
        was_turned_away=status in _BUSY,
        retry_after=_retry_after(error.response.headers),
    )


def _retry_after(headers: httpx2.Headers) -> float | None:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", headers.get(name, "")):
            return min(float(headers[name]) * seconds, _LONGEST_PAUSE)
    return None


def _token(value: object) -> str:
    """A provider's word for something, provided that it is only a word."""
    return value if isinstance(value, str) and re.fullmatch(r"[A-Za-z_.]{1,40}", value) else ""
