"""Reads a message, with the conversation so far, into a `Question`."""
