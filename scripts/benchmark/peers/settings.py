"""Two production sites: django-machina as its manual sets it up, and the bare view. `PEER` says which."""

import json
import os
from typing import Any

IS_MACHINA = os.environ["PEER"] == "machina"

DEBUG = False
SECRET_KEY = os.environ["PEER_SECRET_KEY"]
ALLOWED_HOSTS = ["127.0.0.1"]
# With the pool and the health checks of our own site.
DATABASES = {"default": json.loads(os.environ["PEER_DATABASE"])}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "ja"
TIME_ZONE = "Asia/Tokyo"
STATIC_URL = "/static/"

INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
_templates: dict[str, Any] = {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
TEMPLATES = [_templates]
LOGGING = {
    "version": 1,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}

if IS_MACHINA:
    from machina import MACHINA_MAIN_STATIC_DIR, MACHINA_MAIN_TEMPLATE_DIR

    from scripts.benchmark.prose import POSTS_PER_PAGE

    ROOT_URLCONF = "machina.urls"
    _APPS = "forum forum_conversation forum_conversation.forum_attachments forum_conversation.forum_polls forum_feeds"
    _MORE_APPS = "forum_moderation forum_search forum_tracking forum_member forum_permission"
    INSTALLED_APPS += ["django.contrib.messages", "django.contrib.staticfiles", "mptt", "haystack", "widget_tweaks"]
    INSTALLED_APPS += ["machina", *(f"machina.apps.{name}" for name in f"{_APPS} {_MORE_APPS}".split())]
    MIDDLEWARE += [
        "django.contrib.messages.middleware.MessageMiddleware",
        "machina.apps.forum_permission.middleware.ForumPermissionMiddleware",
    ]
    _templates["DIRS"] = [MACHINA_MAIN_TEMPLATE_DIR]
    _templates["OPTIONS"] = {
        "context_processors": [
            "django.template.context_processors.request",
            "django.contrib.auth.context_processors.auth",
            "django.contrib.messages.context_processors.messages",
            "machina.core.context_processors.metadata",
        ]
    }
    STATICFILES_DIRS = [MACHINA_MAIN_STATIC_DIR]
    _in_memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    CACHES = {"default": _in_memory, "machina_attachments": _in_memory}
    # It keeps no index, so a reply pays nothing for search.
    HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}
    MACHINA_TOPIC_POSTS_NUMBER_PER_PAGE = POSTS_PER_PAGE
    MACHINA_DEFAULT_AUTHENTICATED_USER_FORUM_PERMISSIONS = [
        "can_see_forum",
        "can_read_forum",
        "can_reply_to_topics",
        "can_edit_own_posts",
        "can_post_without_approval",
    ]
else:
    ROOT_URLCONF = "scripts.benchmark.peers.bare.urls"
    INSTALLED_APPS += ["scripts.benchmark.peers.bare"]
