"""Kept importable from here."""

from jyotisha.language.visible import visible_text

__all__ = ["visible_text"]
