"""Profiles to and from files: Jagannatha Hora's .jhd, and CSV."""
