"""Settings for both ways to run. What an operator may set is listed in docs/hosting.md."""

import os
import re
from datetime import UTC, datetime
from functools import cache
from typing import Any

import django_stubs_ext
from django.utils.functional import lazy

from fleetvoyage import BASE_DIR
from operations import datafolder, environment
from operations.datafolder import MEDIA
from operations.environment import DEMO_SWITCH, JOB_QUEUE, OUTBOUND_QUEUE

# Lets annotations such as ModelForm[Fleet] be evaluated.
django_stubs_ext.monkeypatch()

_demo_asked = os.environ.get(DEMO_SWITCH) == "1"
DATA_DIR = datafolder.locate(demo=_demo_asked)
DEMO = _demo_asked or datafolder.is_demo(DATA_DIR)
SITE_URL = "" if DEMO else environment.site_url()
REDIS_URL = environment.redis_url()

DEBUG = False
# Lazy, so that commands which sign nothing leave no data folder behind.
SECRET_KEY = lazy(cache(datafolder.secret_key), str)(DATA_DIR)

# `web` imports every file of these as the site starts.
FEATURE_APPS = [
    "campaign",
    "web",
    "administration",
    "accounts",
    "notify",
    "forum",
    "fleet",
    "market",
    "world",
    "logbook",
    "tables",
    "overview",
]
INSTALLED_APPS = [
    *FEATURE_APPS,
    "operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.forms",
    "django_htmx",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "campaign.tracing.identify_requests",
    "django.middleware.security.SecurityMiddleware",
    "web.middleware.read_files_whole",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "web.middleware.SessionsThroughOutages",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "web.limits.limit_requests",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "web.middleware.reader_preferences",
    "web.middleware.content_security_policy",
    "accounts.sign_out.clear_after_ended_sign_in",
    "web.limits.limit_rates",
    "web.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "web.middleware.reload_outdated_pages",
    "logbook.desk.next_item_opens",
    "web.held_files.AttachHeldFiles",
    "web.middleware.AskFirst",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "fleetvoyage.urls"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_DIR / MEDIA

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "web.templatetags.pages",
                "fleet.templatetags.game",
                "world.templatetags.world",
                "tables.templatetags.boards",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.i18n",
                "web.page_frame.frame_context",
            ],
        },
    }
]
FORM_RENDERER = "web.forms.Renderer"
CSRF_FAILURE_VIEW = "web.unsent_forms.stale_form"
# A formation's form has a field for each of a fleet's items, and a fleet may have thousands.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 11_000
# The limit on a form's text. It is far above a post's, so that a post that is too long comes back with its text.
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024
# The limit on any body: a photo of 25 MB is 34 MB in base64. Keep docs/limits.md and docs/hosting.md's nginx in step.
LARGEST_REQUEST = 40 * 1024 * 1024
# How long a body may pause, or fall behind the slowest pace that `fleetvoyage.asgi` accepts.
BODY_PATIENCE_SECONDS = 30

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "ja"
LANGUAGES = [("ja", "日本語"), ("en", "English")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "Asia/Tokyo"

# Signing in

AUTH_USER_MODEL = "campaign.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
AXES_USERNAME_CALLABLE = "accounts.sign_in.lockout_name"
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "accounts.sign_in.client_address"

# Browsers send a host's cookies to all of its ports, so the demo's have names of their own.
_cookie_prefix = "demo_" if DEMO else ""
SESSION_COOKIE_NAME = f"{_cookie_prefix}sessionid"
CSRF_COOKIE_NAME = f"{_cookie_prefix}csrftoken"
LANGUAGE_COOKIE_NAME = f"{_cookie_prefix}language"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["web.api.access.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Fleet Voyage API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Whatever a person can do in a campaign, a program can do here. Make a token at `/accounts/tokens/`, and send "
        "it as `Authorization: Bearer TOKEN`.\n\n"
        "A write to the game answers with the event that it made. An error is an RFC 9457 problem with a `code`. "
        "Later versions add operations, fields and kinds, so ignore those that you do not know."
    ),
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["web.api.openapi.share_components"],
}
REQUESTS_PER_MINUTE = environment.requests_per_minute()
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
        }
    }

# Addresses

_loopback = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS = [re.sub(r"^\w+://|\.?(:\d+)?$", "", SITE_URL), *_loopback]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
else:
    # Phones on a LAN use whatever name or address the machine has there.
    ALLOWED_HOSTS = _loopback if DEMO else ["*"]
_has_https = SITE_URL.startswith("https://")
if _has_https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    # Health checks and bots on this machine come without the proxy, and a redirect would turn a POST into a GET.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^api/v1/", r"^bcdice/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These two ask to force HTTPS on every other site under the domain, which is for its owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Mail

_mail = environment.MailServer() if DEMO else environment.mail_server(SITE_URL)
MAIL_ENABLED = bool(_mail.host)
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtp+ssl"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = _mail.sender

# Webhooks

WEBHOOK_PRIVATE_HOSTS = environment.private_hosts()

# Jobs

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 1, "socket_timeout": 2, "max_retries": 0} if REDIS_URL else {"polling_interval": 0.02}
)
if REDIS_URL.startswith("rediss://") and "ssl_cert_reqs=" not in REDIS_URL:
    # Unlike the cache, the broker would accept any certificate.
    CELERY_BROKER_URL += ("&" if "?" in REDIS_URL else "?") + "ssl_cert_reqs=required"
# A job is a row first and the sweep sends it again, so a request never waits for a dead broker.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {JOB_QUEUE: {}, OUTBOUND_QUEUE: {}}
CELERY_TASK_ROUTES = {"*.tasks.send_*": {"queue": OUTBOUND_QUEUE}}
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "follow_logs": {"task": "notify.tasks.follow_logs", "schedule": 3.0},
    "watch_the_clocks": {"task": "notify.tasks.watch_the_clocks", "schedule": 300.0},
    **({"send_mail": {"task": "notify.tasks.send_mail", "schedule": 15.0}} if MAIL_ENABLED else {}),
    **({"send_pushes": {"task": "notify.tasks.send_pushes", "schedule": 3.0}} if _has_https else {}),
    "send_webhooks": {"task": "notify.tasks.send_webhooks", "schedule": 3.0},
    "watch_open_calls": {"task": "logbook.tasks.watch_open_calls", "schedule": 60.0},
    "drop_held_files": {"task": "campaign.tasks.drop_held_files", "schedule": 600.0},
    # Its last run is set in the distant past, so that it also runs at every start.
    "sweep": {"task": "campaign.tasks.sweep", "schedule": 5.0, "last_run_at": datetime(2000, 1, 1, tzinfo=UTC)},
}
for _entry in CELERY_BEAT_SCHEDULE.values():
    # Periodic tasks expire. Otherwise a worker that was down would run hours of them before it rolled a die.
    _entry["options"] = {"expires": _entry["schedule"] + 60}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "operations.redaction.WithoutTokens",
            "format": "{asctime} {levelname} [{request_id}] {name}: {message}",
            "style": "{",
        }
    },
    "filters": {"request_id": {"()": "campaign.tracing.RequestIds"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["request_id"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # LOG_LEVEL applies only to our own packages. At INFO, libraries quote addresses and arguments.
        **{package: {"level": environment.log_level()} for package in (*FEATURE_APPS, "operations")},
        # Granian's own handler would skip the redaction.
        "_granian": {"handlers": [], "propagate": True},
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings quote the path of every 404, and the paths of invitations are secrets.
        "django.request": {"level": "ERROR"},
        # While Redis is down the worker says so in a line; beat would add a traceback at every tick.
        "celery.beat": {"level": "CRITICAL"},
    },
}
