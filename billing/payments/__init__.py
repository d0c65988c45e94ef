"""Buying credits. Only `stripe_checkout` knows who takes the money."""
