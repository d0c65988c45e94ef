import secrets

from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from jyotisha.settings.environment import HOME, PRODUCTION, env


def _stored_secret_key() -> str:
    if PRODUCTION:
        raise ImproperlyConfigured(
            "Set JYOTISHA_SECRET_KEY, the same for every process. `openssl rand -hex 32` makes one."
        )
    path = HOME / "secret_key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


SECRET_KEY = env.str("JYOTISHA_SECRET_KEY", "") or _stored_secret_key()
ALLOWED_HOSTS = env.list("JYOTISHA_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

if PRODUCTION:
    # The web processes speak plain HTTP, so production always has a proxy in front that sets this header.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, NONCE],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
