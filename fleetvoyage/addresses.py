from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """Who is asking. Under https a proxy stands in front, and only the last hop, which it added, is believed."""
    if settings.SECURE_PROXY_SSL_HEADER:
        try:
            return str(ip_address(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()))
        except ValueError:
            pass
    return request.META.get("REMOTE_ADDR")
