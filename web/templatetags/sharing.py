"""A link as a QR code."""

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def qr_code(link: str) -> SafeString:
    """Draw it black on white with its quiet zone, whatever the page's colours, since many scanners read no other."""
    code = segno.make_qr(link, error="m")
    return mark_safe(code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None))
