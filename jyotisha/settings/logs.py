from jyotisha.logs import OUR_PACKAGES
from jyotisha.settings.environment import DEBUGGING, PRODUCTION, env

_level = env.str("JYOTISHA_LOG_LEVEL", "").upper() or ("INFO" if PRODUCTION else "WARNING")
_formatter = "jyotisha.logs.JsonFormatter" if PRODUCTION else "jyotisha.logs.ReadableFormatter"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"()": _formatter}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {name: {"level": _level} for name in OUR_PACKAGES},
}
if DEBUGGING:
    # A developer needs the exception's own words, which the private formats leave out.
    LOGGING["formatters"] = {"private": {"format": "%(levelname)s %(name)s %(message)s"}}
