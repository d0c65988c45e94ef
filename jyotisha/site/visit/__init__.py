"""From the first page to a first answer."""
