"""Apps, pages and languages."""

import warnings
from pathlib import Path

import django_stubs_ext

from jyotisha.settings.environment import DEBUGGING, HOME, PRODUCTION, env

django_stubs_ext.monkeypatch()

JYOTISHA_HOME = HOME
JYOTISHA_PRODUCTION = PRODUCTION
DEBUG = DEBUGGING

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

INSTALLED_APPS = [
    "jyotisha.benchmarks",
    "jyotisha.ops",
    "jyotisha.privacy",
    "jyotisha.site",
    "rectification",
    "consult.reports",
    "consult",
    "billing",
    "jyotisha.accounts",
    "allauth",
    "allauth.account",
    "channels",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "jyotisha.ops.views.answer_health_checks",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "jyotisha.logs.log_requests",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "jyotisha.accounts.middleware.guard_personal_pages",
    "jyotisha.limits.refuse_large_requests",
    "jyotisha.gone.GoneIsNotFound",
]

ROOT_URLCONF = "jyotisha.urls"
ASGI_APPLICATION = "jyotisha.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
if PRODUCTION:
    STATIC_ROOT = HOME / "static"
    STORAGES = {"staticfiles": {"BACKEND": "jyotisha.ops.static_files.HashedStaticFiles"}}
else:
    WHITENOISE_USE_FINDERS = True
    # Names carry no hash here, so the browser has to ask whether its copy is still good.
    WHITENOISE_MAX_AGE = 0
# WhiteNoise hands Django a plain file, which is what it means to do.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LOCALE_PATHS = [_PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
TIME_ZONE = env.str("JYOTISHA_TIME_ZONE", "Asia/Shanghai")
