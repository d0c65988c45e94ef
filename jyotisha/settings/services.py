"""The database, Redis and mail. Each has an embedded default."""

from typing import Any
from urllib.parse import urlsplit

from jyotisha.settings.environment import HOME, env

_database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "jyotisha.sqlite3"}

_options = _database.setdefault("OPTIONS", {})
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # SQLite ignores select_for_update, so every transaction takes the write lock as it begins.
    _options.update(transaction_mode="IMMEDIATE", timeout=30)
    _options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON"
else:
    _options["pool"] = {"min_size": 2, "max_size": env.int("JYOTISHA_DATABASE_POOL", 10), "timeout": 30}
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database}

REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS: dict[str, Any]
if REDIS_URL:
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}}
    CHANNEL_LAYERS = {
        "default": {
            # A push is one command here, and a socket outlives a restart of Redis. Neither holds for the list layer.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                # redis-py's default of 5 s would take a busy moment for a dead server.
                "hosts": [{"address": REDIS_URL, "socket_timeout": 30}],
                # Pushes cross Redis's numbered databases, so two sites on one server would show each other's replies.
                "prefix": f"jyotisha{urlsplit(REDIS_URL).path}",
            },
        }
    }
else:
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

EMBEDDED_JOBS = not REDIS_URL
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True
# A lost job is sent again from its row. Keeping unacknowledged ones as well crashed the worker when Redis restarted.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

vars().update(env.email_url("EMAIL_URL", default="consolemail://"))
EMAIL_TIMEOUT = env.float("JYOTISHA_EMAIL_TIMEOUT_SECONDS", 10)
DEFAULT_FROM_EMAIL = env.str("JYOTISHA_FROM_EMAIL", "Jyotisha <jyotisha@localhost>")
