import secrets

from csp.constants import NONE, SELF

from jyotisha.settings.environment import HOME, env


def _stored_secret_key() -> str:
    path = HOME / "secret_key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


SECRET_KEY = env.str("JYOTISHA_SECRET_KEY", "") or _stored_secret_key()
ALLOWED_HOSTS = env.list("JYOTISHA_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
