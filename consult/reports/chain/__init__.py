"""From a request to an adoptable candidate. Nothing here knows what a document is about."""
