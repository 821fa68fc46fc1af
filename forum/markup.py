import re

from django.utils.html import escape

_BRACKET = re.compile("【[^【】]*】")


def render(body: str) -> str:
    """A post's HTML: its text, escaped, with its brackets set off."""
    marked = _BRACKET.sub(r'<b class="bracket">\g<0></b>', escape(body.strip("\n")))
    return "<p>" + marked.replace("\n", "<br>") + "</p>" if body else ""
