"""Time zones: their rules, which are the same on every machine, and the ways in which they are typed."""
