"""Who writes the replies: a model behind the Messages protocol or, with no key, the built-in guide."""

from jyotisha.settings.environment import env

LLM_API_KEY = env.str("JYOTISHA_LLM_API_KEY", "")
LLM_BASE_URL = env.str("JYOTISHA_LLM_BASE_URL", "") or "https://api.anthropic.com"
LLM_MODEL = env.str("JYOTISHA_LLM_MODEL", "") or "claude-sonnet-5-6"
LLM_STALL_SECONDS = env.float("JYOTISHA_LLM_STALL_SECONDS", 45)

EMBEDDING_MODEL = (
    env.str("JYOTISHA_EMBEDDING_MODEL", "") or "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

TURNS_AT_ONCE = env.int("JYOTISHA_TURNS_AT_ONCE", 100)
TURN_LEASE_SECONDS = env.float("JYOTISHA_TURN_LEASE_SECONDS", 30)
TURN_DEADLINE_SECONDS = env.float("JYOTISHA_TURN_DEADLINE_SECONDS", 240)
SCORING_DEADLINE_SECONDS = env.float("JYOTISHA_SCORING_DEADLINE_SECONDS", 20)
# The guide composes a reading at once. A short pause between sentences lets the eye follow it down the page.
GUIDE_PAUSE_SECONDS = env.float("JYOTISHA_GUIDE_PAUSE_SECONDS", 0.05)
