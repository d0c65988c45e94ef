"""The day page and its calendar feed. Both are computed, and free."""
