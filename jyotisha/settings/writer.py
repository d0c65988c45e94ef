"""Who writes the replies: a model behind the Messages protocol or, with no key, the built-in guide."""

from django.core.exceptions import ImproperlyConfigured

from jyotisha.settings.environment import env

LLM_API_KEY = env.str("JYOTISHA_LLM_API_KEY", "").strip()
LLM_BASE_URL = env.str("JYOTISHA_LLM_BASE_URL", "") or "https://api.anthropic.com"
LLM_MODEL = env.str("JYOTISHA_LLM_MODEL", "") or "claude-sonnet-5-6"
LLM_PROVIDER = env.str("JYOTISHA_LLM_PROVIDER", "").strip()
LLM_STALL_SECONDS = env.float("JYOTISHA_LLM_STALL_SECONDS", 45)
# Left empty, these two are not sent, and the provider's defaults apply.
LLM_THINKING = env.str("JYOTISHA_LLM_THINKING", "").strip().lower()
LLM_EFFORT = env.str("JYOTISHA_LLM_EFFORT", "").strip().lower()
LLM_THINKING_TOKENS = env.int("JYOTISHA_LLM_THINKING_TOKENS", 8000)
LLM_MAX_TOKENS = env.int("JYOTISHA_LLM_MAX_TOKENS", 32_000)
LLM_OUTPUT_FORMAT = env.bool("JYOTISHA_LLM_OUTPUT_FORMAT", True)
if LLM_THINKING not in ("", "off", "on", "adaptive"):
    raise ImproperlyConfigured("JYOTISHA_LLM_THINKING is off, on or adaptive. Unset, the provider decides.")

EMBEDDING_MODEL = (
    env.str("JYOTISHA_EMBEDDING_MODEL", "") or "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

TURNS_AT_ONCE = env.int("JYOTISHA_TURNS_AT_ONCE", 200)
TURN_LEASE_SECONDS = env.float("JYOTISHA_TURN_LEASE_SECONDS", 30)
TURN_DEADLINE_SECONDS = env.float("JYOTISHA_TURN_DEADLINE_SECONDS", 240)
SCORING_DEADLINE_SECONDS = env.float("JYOTISHA_SCORING_DEADLINE_SECONDS", 20)
STREAM_BATCH_SECONDS = env.float("JYOTISHA_STREAM_BATCH_SECONDS", 3)
# The guide composes a reading at once. The browser shows it line by line, with this pause, so that the eye can follow.
GUIDE_PAUSE_SECONDS = env.float("JYOTISHA_GUIDE_PAUSE_SECONDS", 0.05)
