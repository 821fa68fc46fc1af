"""Parts of pages, kept in memory under a digest of all that they show. Nothing is invalidated, so nothing is stale."""

import hashlib
from collections.abc import Callable

from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone, translation
from django.utils.safestring import SafeString

_LONGEST_KEPT = 12_000
_KEPT = LocMemCache("fragments", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 2_000}})


def reader() -> tuple[str | None, str]:
    """What every fragment depends on."""
    return translation.get_language(), timezone.get_current_timezone_name()


def digest(looks: tuple[object, ...]) -> str:
    return hashlib.blake2b(repr(looks).encode(errors="surrogatepass"), digest_size=20).hexdigest()


def kept(looks: tuple[object, ...], draw: Callable[[], str]) -> SafeString:
    """`looks` holds `reader()` and every value that `draw` shows or branches on, each with a `repr` that tells all."""
    key = digest(looks)
    html = _KEPT.get(key)
    if html is None:
        html = draw()
        if len(html) <= _LONGEST_KEPT:
            _KEPT.set(key, html)
    return SafeString(html)
