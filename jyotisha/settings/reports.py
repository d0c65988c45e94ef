"""Written reports."""

from jyotisha.settings.environment import env
from jyotisha.settings.writer import LLM_MODEL

# Left as typed. A wrong value refuses a review, and must not keep the application from starting.
REPORT_REVIEWER = {
    "model": env.str("JYOTISHA_REVIEW_MODEL", "") or LLM_MODEL,
    "effort": env.str("JYOTISHA_REVIEW_EFFORT", "") or "medium",
    "timeout": env.str("JYOTISHA_REVIEW_TIMEOUT_SECONDS", "") or "180",
}
REPORT_WRITING_SECONDS = env.float("JYOTISHA_REPORT_WRITING_SECONDS", 300)
