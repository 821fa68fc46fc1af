"""Counting requests by the minute. With Redis, all processes share the count."""

import time
from functools import cache as once

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from redis import Redis, RedisError

MINUTE = 60


def seconds_to_wait(who: str) -> int:
    """Count one request. 0 means that it may go ahead."""
    if not settings.REQUESTS_PER_MINUTE:
        return 0
    minute, second = divmod(int(time.time()), MINUTE)
    key = f"requests:{who}:{minute}"
    try:
        count = _count_in_redis(key) if settings.REDIS_URL else _count_here(key)
    except ValueError:
        # The count has just been dropped from the cache.
        return 0
    return MINUTE - second if count > settings.REQUESTS_PER_MINUTE else 0


def too_many_for_a_token(wait: int) -> str:
    message = _("One token may make %(limit)s requests in a minute. Wait %(wait)s s.")
    return message % {"limit": settings.REQUESTS_PER_MINUTE, "wait": wait}


def _count_here(key: str) -> int:
    return 1 if cache.add(key, 1, 2 * MINUTE) else cache.incr(key)


def _count_in_redis(key: str) -> int:
    """In one round trip, where Django's cache makes three and a new client for each."""
    # Held to the end: first requests that race each make a client, and one that is dropped closes its connections.
    client = _redis(settings.REDIS_URL)
    commands = client.pipeline(transaction=False)
    commands.incr(key)
    commands.expire(key, 2 * MINUTE)
    try:
        return int(commands.execute()[0])
    except RedisError:
        # The game goes on while Redis is down.
        return 0


@once
def _redis(url: str) -> Redis:
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)
