import uuid
from unittest import mock

from redis import Redis
from redis.client import Pipeline

from web import limits


def test_redis_counts_requests_and_a_client_that_is_not_the_kept_one_lives_until_it_has_its_answer(settings, redis_url):
    settings.REDIS_URL, settings.REQUESTS_PER_MINUTE = redis_url, 2
    who, happened, execute = uuid.uuid4().hex, [], Pipeline.execute

    class Dropped(Redis):
        def __del__(self):
            happened.append("closed")
            super().__del__()

    with (
        mock.patch.object(limits, "_redis", Dropped.from_url),
        mock.patch.object(limits.time, "time", return_value=45),
        mock.patch.object(Pipeline, "execute", lambda commands: (happened.append("asked"), execute(commands))[1]),
    ):
        assert [limits.seconds_to_wait(who) for _ in range(3)] == [0, 0, 15]

    assert happened == ["asked", "closed"] * 3
