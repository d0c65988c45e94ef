import time
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from jyotisha import background
from jyotisha.llm.provider import model_is_configured
from jyotisha.llm.writers import WriterFailed
from jyotisha.ops.model_check import CHECKS

QUOTED_CHARACTERS = 300


class Command(BaseCommand):
    help = "Try the configured model on a reading, a tool call and a structured review."

    def handle(self, *args: Any, **options: Any) -> None:
        if not model_is_configured():
            raise CommandError("No model is set. Set JYOTISHA_LLM_API_KEY, to any word for a local server.")
        self.stdout.write(f"Writer: {settings.LLM_MODEL}. Reviewer: {settings.REPORT_REVIEWER['model']}.")
        if failed := [name for name in CHECKS if not self._passes(name)]:
            raise CommandError(f"Failed: {', '.join(failed).lower()}.")

    def _passes(self, name: str) -> bool:
        started = time.monotonic()
        try:
            outcome = background.spawn(CHECKS[name]()).result()
        except WriterFailed as failure:
            self.stdout.write(f"{name}: FAILED, {failure.diagnosis or failure.code}")
            # These requests hold nobody's data, so the provider's own words may be shown.
            if said := getattr(failure.__cause__, "body", None):
                words = str(said).replace(settings.LLM_API_KEY, "<key>")
                self.stdout.write(f"  The provider said: {words[:QUOTED_CHARACTERS]!r}")
            return False
        self.stdout.write(f"{name}: works, in {time.monotonic() - started:.1f} s ({outcome})")
        return True
