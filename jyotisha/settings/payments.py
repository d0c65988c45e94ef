"""Who takes the money. With no key, nothing is on sale."""

from jyotisha.settings.environment import env

STRIPE_KEY = env.str("JYOTISHA_STRIPE_KEY", "").strip()
STRIPE_WEBHOOK_SECRET = env.str("JYOTISHA_STRIPE_WEBHOOK_SECRET", "").strip()
STRIPE_API_BASE = env.str("JYOTISHA_STRIPE_API_BASE", "").strip().rstrip("/")
STRIPE_CHECKOUT_ORIGIN = env.str("JYOTISHA_STRIPE_CHECKOUT_ORIGIN", "").strip() or "https://checkout.stripe.com"
