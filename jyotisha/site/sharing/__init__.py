"""An answer or a chart as a picture."""
