"""The site as an app on a home screen: its manifest, and its service worker with the offline page inside it."""

import base64
import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page

NIGHT = "#14293d"


def _language_asked(request: HttpRequest) -> str:
    """Return the language that the page put in the address. A browser fetches a manifest without cookies."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else translation.get_language() or settings.LANGUAGE_CODE


def _icon(name: str, size: int, purpose: str) -> dict[str, str]:
    return {"src": static(f"icons/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}


@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    language, home = _language_asked(request), reverse("home")
    with translation.override(language):
        described = {
            "id": home,
            "name": "Fleet Voyage",
            "description": _("Play your fleet's voyages by post, and hear when it is your move."),
            "lang": language,
            "start_url": home,
            "scope": home,
            "display": "standalone",
            "theme_color": NIGHT,
            "background_color": NIGHT,
            "icons": [_icon("192", 192, "any"), _icon("512", 512, "any"), _icon("maskable", 512, "maskable")],
            "shortcuts": [
                {"name": _("Inbox"), "url": reverse("inbox")},
                {"name": _("Your drafts"), "url": reverse("drafts")},
            ],
        }
    return JsonResponse(described, content_type="application/manifest+json")


@login_not_required
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the root, so that it covers the whole site. Browsers replace it when any byte changes."""
    return HttpResponse(worker_script(_language_asked(request)), content_type="text/javascript; charset=utf-8")


@cache
def worker_script(language: str) -> str:
    """Return `service-worker.js` after the values that it needs. They hold nothing of any person or campaign."""
    style, script = _source("site.css", "app.css"), _source("draft-stores.js", "offline.js")
    with translation.override(language):
        page = render_to_string("notify/offline.html", {"language": language, "style": style, "script": script})
    site = {
        "offlinePage": page,
        "offlinePolicy": (
            f"default-src 'none'; style-src {_hash_source(style)}; script-src {_hash_source(script)}; "
            "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
        "icon": static("icons/192.png"),
        "badge": static("icons/badge.png"),
        "inbox": reverse("inbox"),
        "subscription": reverse("push_subscription"),
    }
    return f'"use strict";\nconst SITE = {json.dumps(site, ensure_ascii=False)};\n{_source("service-worker.js")}'


def _source(*names: str) -> str:
    return "\n".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in names)


def _hash_source(text: str) -> str:
    """Return the Content-Security-Policy source that allows this inline text and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
