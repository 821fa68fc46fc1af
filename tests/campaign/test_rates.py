import uuid
from unittest import mock

from web import limits


def count_in(settings, redis_url):
    settings.REQUESTS_PER_MINUTE = 2
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": redis_url}}


def test_redis_counts_each_persons_requests_until_the_minute_ends(settings, redis_url):
    count_in(settings, redis_url)
    one, another = uuid.uuid4().hex, uuid.uuid4().hex

    with mock.patch.object(limits, "time") as clock:
        clock.time.return_value = 45
        assert [limits.seconds_to_wait(who) for who in (one, one, one, another)] == [0, 0, 15, 0]
        clock.time.return_value = 60
        assert limits.seconds_to_wait(one) == 0


def test_the_game_goes_on_while_redis_is_down(settings, tmp_path):
    count_in(settings, f"unix://{tmp_path}/no-redis")

    assert [limits.seconds_to_wait("someone") for _ in range(3)] == [0, 0, 0]
