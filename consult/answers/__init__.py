"""Answers a `Question` from the judgement, in written texts. Makes no queries. Start from `answering.answer`."""
