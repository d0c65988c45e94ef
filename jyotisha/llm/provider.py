from urllib.parse import urlsplit

from django.conf import settings

_NAMES = {"api.anthropic.com": "Anthropic"}


def model_is_configured() -> bool:
    return bool(settings.LLM_API_KEY)


def provider() -> str:
    """Who receives what is sent to the model, as users are told. Empty when there is no model."""
    if not model_is_configured():
        return ""
    host = urlsplit(settings.LLM_BASE_URL).hostname or "?"
    name = settings.LLM_PROVIDER or _NAMES.get(host)
    return f"{name} ({host})" if name else host
