"""The shapes that every app's answers share."""

from functools import cached_property

from rest_framework import serializers

from campaign.api.access import Access
from campaign.api.fields import Input, Output, Prose, Seen
from campaign.kinds import WAITS
from campaign.models import Audience, Event, Waiting
from campaign.selectors.waiting import waiting_on


class EventSerializer(Output):
    """One line of a campaign's log. Every write to the game answers with the event that it made."""

    id = serializers.IntegerField()
    campaign_id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="Its place in the log. A gap is something that you may not see.")
    kind = serializers.CharField(help_text="Such as `voyage.offered`. Later versions add kinds.")
    sentence = serializers.CharField()
    data = serializers.DictField(  # type: ignore[assignment]
        help_text="The facts as they stood. A key that ends in `_id` names a resource."
    )
    actor_id = serializers.IntegerField(allow_null=True, help_text="The member; null when the dice or the rules acted.")
    stand_in_id = serializers.IntegerField(allow_null=True, help_text="The Master who moved for an absent actor.")
    by_bot = serializers.BooleanField()
    cause_id = serializers.IntegerField(allow_null=True)
    secret = serializers.SerializerMethodField(help_text="Not everyone may see it. It turns false once revealed.")
    void_event_id = serializers.IntegerField(source="void.by_id", allow_null=True, help_text="What struck it out.")
    post_id = serializers.IntegerField(source="post.pk", allow_null=True)
    thread_id = serializers.IntegerField(source="post.thread_id", allow_null=True)
    created_at = serializers.DateTimeField()

    def get_secret(self, event: Event) -> bool:
        return event.audience is not None and event.audience.revealed_by_id is None


class WaitingSerializer(Output):
    """A move that someone owes. It is gone once the move is made."""

    id = serializers.IntegerField()
    campaign_id = serializers.IntegerField()
    kind = serializers.CharField(help_text="Later versions add kinds.")
    label = serializers.CharField()  # type: ignore[assignment]
    title = serializers.CharField()
    summary = serializers.SerializerMethodField(help_text="Empty unless the move is `yours`.")
    subject = serializers.SerializerMethodField(help_text="What `subject_id` is the id of, such as `voyage`.")
    subject_id = serializers.IntegerField()
    fleet_id = serializers.IntegerField(allow_null=True)
    other_fleet_id = serializers.IntegerField(allow_null=True)
    owed_by_id = serializers.IntegerField(allow_null=True, help_text="Null is any Master with no fleet in the matter.")
    yours = serializers.SerializerMethodField(help_text="You owe it, alone or as one of the Masters.")
    claimed_by_id = serializers.IntegerField(allow_null=True)
    since = serializers.DateTimeField()

    def get_summary(self, waiting: Waiting) -> str:
        return waiting.summary if self.get_yours(waiting) else ""

    def get_yours(self, waiting: Waiting) -> bool:
        return waiting.pk in self._owed

    @cached_property
    def _owed(self) -> set[int]:
        who = self.context["viewer"]
        return set(waiting_on(who.everywhere if isinstance(who, Access) else [who]).values_list("pk", flat=True))

    def get_subject(self, waiting: Waiting) -> str:
        return WAITS[waiting.kind].subject


class AudienceSerializer(Output):
    """Who reads a secret."""

    id = serializers.IntegerField()
    masters = serializers.BooleanField(help_text="The Masters do, but for those whose own fleet it is about.")
    reader_ids = serializers.SerializerMethodField(help_text="Empty once it is revealed.")
    reveal_event_id = serializers.IntegerField(
        source="revealed_by_id", allow_null=True, help_text="Since which everyone does."
    )

    def get_reader_ids(self, audience: Audience) -> list[int]:
        return [] if audience.revealed_by_id else sorted(reader.pk for reader in audience.readers.all())


class WordsSerializer(Input):
    text = Prose(help_text="Words to go with it.")


class ReasonSerializer(Input):
    reason = Prose(required=True, help_text="It goes in the log.")


class NotesSerializer(Output):
    text = serializers.CharField(default="")
    version = serializers.IntegerField(default=0)


class NewNotesSerializer(Input):
    text = serializers.CharField(allow_blank=True, trim_whitespace=False)
    seen = Seen()
