"""A replay as one HTML file that asks nothing of any server."""

import re
from base64 import b64encode
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core.files.storage import default_storage
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from campaign.models import Member, Picture
from campaign.pictures import CONTENT_TYPE
from campaign.selectors.visibility import visible_to
from logbook.selectors.chronicle import Replay

# Every tag here is the site's own or has been through the sanitiser, and both write attributes this way.
_OWN_ADDRESS = re.compile(r'(?P<tag><(?:a|img)\b[^<>]*?) (?P<attribute>href|src)="(?P<path>/[^"]*)"')


def replay_html(viewer: Member, replay: Replay) -> str:
    """Pictures are embedded, anchors lead within the file, and other links to the site become plain text."""

    def detached(found: re.Match[str]) -> str:
        address = _within_file(viewer, replay, found["attribute"], found["path"])
        return f'{found["tag"]} {found["attribute"]}="{address}"' if address else found["tag"]

    styles = Path(str(finders.find("site.css"))).read_text(encoding="utf-8")
    context = {"replay": replay, "voyage": replay.voyage, "styles": styles}
    return _OWN_ADDRESS.sub(detached, render_to_string("chronicle/standalone.html", context))


def _within_file(viewer: Member, replay: Replay, attribute: str, path: str) -> str:
    try:
        route = resolve(path)
    except Resolver404:
        return ""
    if route.url_name == "anchor" and route.kwargs["thread_id"] == replay.voyage.thread_id:
        return f"#p{route.kwargs['number']}"
    if route.url_name == "picture" and attribute == "src":
        picture = Picture.objects.filter(visible_to(viewer), pk=route.kwargs["picture_id"]).first()
        if picture and default_storage.exists(picture.file):
            with default_storage.open(picture.file) as file:
                return f"data:{CONTENT_TYPE};base64,{b64encode(file.read()).decode()}"
    return ""
