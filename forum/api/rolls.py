from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField

from campaign.api import Output, act, listing, read
from campaign.models import Event, Member, Roll
from campaign.selectors.dice import roll_log_of
from campaign.writing import Caller
from forum.api.shapes import DiceField
from forum.models import Thread
from forum.selectors.rolls import logged_rolls
from forum.services import threads


class RollRecordSerializer(Output):
    """Of a roll that is secret from you, there are only `number`, `secret` and `salt_commitment`."""

    number = IntegerField()
    secret = BooleanField(required=False)
    purpose = CharField(required=False)
    command = CharField(required=False)
    nonce = CharField(required=False)
    nonce_from = ChoiceField(["client", "server"], required=False)
    dice = DiceField(required=False)
    text = CharField(required=False)
    salt = CharField(required=False)
    salt_commitment = CharField(required=False)

    def to_representation(self, record: dict[str, Any]) -> dict[str, Any]:
        """To the letter what `fleet-voyage verify` reads."""
        return record


class RollSerializer(Output):
    commitment = CharField(source="seed.commitment", help_text="The hash of its seed.")
    seed = CharField(source="seed.secret", allow_null=True, help_text="Null until it is revealed.")
    number = IntegerField(help_text="Among the rolls of its seed.")
    record = RollRecordSerializer(allow_null=True, help_text="Null for a roll that is secret from you.")
    secret = BooleanField(source="is_secret", help_text="False once it is revealed.")
    post_number = IntegerField(allow_null=True)
    verified = BooleanField(source="matches", allow_null=True, help_text="Null while it cannot be checked.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Roll]) -> Sequence[Any]:
        return logged_rolls(viewer, [roll.pk for roll in rows])


class SeedSerializer(Output):
    commitment = CharField()
    seed = CharField(allow_null=True, help_text="Null until it is revealed.")
    next_salt_commitment = CharField()
    roll_count = IntegerField()
    rolls = RollRecordSerializer(many=True)


class RollLogSerializer(Output):
    format = CharField()
    version = IntegerField()
    seeds = SeedSerializer(many=True)


@listing("threads/{thread_id}/rolls", RollSerializer)
def list_rolls(viewer: Member, thread: Thread) -> QuerySet[Roll]:
    """A thread's rolls

    That a secret roll exists is public; what it is, is not.
    """
    return Roll.objects.filter(seed__cup=thread.cup_id).only("pk")


@read("threads/{thread_id}/roll-log", RollLogSerializer)
def get_roll_log(viewer: Member, thread: Thread) -> object:
    """A thread's whole roll log, as the file that `fleet-voyage verify` checks"""
    return roll_log_of(viewer, thread.cup)


@act("threads/{thread_id}/rotate-seed")
def rotate_seed(caller: Caller, thread: Thread) -> Event:
    """Reveal the seed of an open-ended thread, and commit to a new one"""
    return threads.rotate_seed(caller, thread)
