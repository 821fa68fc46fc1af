"""Counting requests by the minute. With Redis, all processes share the count."""

import time

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

MINUTE = 60


def seconds_to_wait(who: str) -> int:
    """Count one request. 0 means that it may go ahead."""
    if not settings.REQUESTS_PER_MINUTE:
        return 0
    minute, second = divmod(int(time.time()), MINUTE)
    key = f"requests:{who}:{minute}"
    try:
        count = 1 if cache.add(key, 1, 2 * MINUTE) else cache.incr(key)
    except (RedisError, ValueError):
        # The game goes on while Redis is down or has just been flushed.
        return 0
    return MINUTE - second if count > settings.REQUESTS_PER_MINUTE else 0
