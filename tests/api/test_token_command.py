from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from campaign.models import Token
from tests.cast import World
from web.api.access import use_token


def create(*arguments):
    output = StringIO()
    call_command("token", "create", *map(str, arguments), stdout=output, stderr=StringIO())
    return use_token(output.getvalue().splitlines()[-1])


def test_a_token_is_for_mastering_everywhere_and_for_ever_unless_limited(world):
    token = create("master")
    assert (token.user.username, token.scope, token.campaign_id, token.expires_at) == ("master", "master", None, None)
    token = create("player", "--scope", "read", "--campaign", world.campaign_id, "--days", 2)
    assert (token.scope, token.campaign_id) == ("read", world.campaign_id)
    assert timedelta(days=1) < token.expires_at - timezone.now() <= timedelta(days=2)


def test_a_mistake_is_named_and_makes_no_token(world):
    mistakes = [
        (["nobody"], "nobody"),
        (["master", "--campaign", 10**30], str(10**30)),
        (["master", "--campaign", World("other").campaign_id], "member|メンバー|参加"),
        (["master", "--days", 0], "3650"),
        (["master", "--days", 10**12], "3650"),
    ]
    for arguments, cause in mistakes:
        with pytest.raises(CommandError, match=cause):
            create(*arguments)
    assert not Token.objects.exists()
