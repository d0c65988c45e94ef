"""What a message tells: each event, whether it happened, to whom, and which date is its own. Rules, not a model."""

from jyotisha.language.event_stories.tellings import Standing, Telling, read_tellings

__all__ = ["Standing", "Telling", "read_tellings"]
