"""What the tradition makes of a chart, as typed findings and windows and never as text. See docs/judgement.md."""
