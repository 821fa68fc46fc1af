"""The fields of requests and answers, and the shapes that every app's answers share."""

import base64
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.images import LONGEST_STORED_SIDE, clean_image
from campaign.kinds import WAITS
from campaign.models import Audience, Event, Member, Waiting
from campaign.waiting import waiting_on
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from web.api.access import Access

LARGEST_ID = 2**63 - 1
DONE = {"done": True}


# The base of every answer, which shows only the listed fields. A docstring here would leak into the schema.
class Output(serializers.Serializer[Any]):
    @classmethod
    def prepare(cls, viewer: Any, rows: Sequence[Any]) -> Sequence[Any]:
        """Fetch in bulk whatever a page of rows needs, and return the rows to serialize."""
        return rows

    @property
    def viewer(self) -> Member:
        viewer: Member = self.context["viewer"]
        return viewer


class Input(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """Refuse unknown fields. To ignore a misspelt `readers`, for example, would publish a secret."""
        unknown = sorted(data.keys() - self.fields.keys()) if isinstance(data, Mapping) else []
        if unknown:
            errors = {ascii(name)[1:-1]: [_("There is no such field.")] for name in unknown}
            raise serializers.ValidationError(errors, "unknown_field")
        return super().to_internal_value(data)


class Prose(serializers.CharField):
    """Text of any length. The move checks the length, so that the refusal is the same as on a page."""

    def __init__(self, *, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, allow_blank=not required, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).replace("\r\n", "\n")


class Name(serializers.CharField):
    def __init__(self, *, required: bool = True, **options: Any) -> None:
        super().__init__(required=required, allow_blank=not required, max_length=NAME_CHARACTERS, **options)


class Count(serializers.IntegerField):
    def __init__(self, *, required: bool = False, min_value: int = 0, **options: Any) -> None:
        super().__init__(required=required, min_value=min_value, **{"max_value": LARGEST_NUMBER, **options})


class TermField(serializers.ChoiceField):
    """One of the game's terms, by its stored value."""

    def __init__(self, terms: Iterable[StrEnum], **options: Any) -> None:
        self.terms = {term.value: term for term in terms}
        super().__init__(list(self.terms), **options)

    def to_internal_value(self, data: Any) -> Any:
        return self.terms[super().to_internal_value(data)]


class RowId(serializers.IntegerField):
    """An id in a request, read as one of the rows that `shown` gives the caller. `RowId.many` is a list of them."""

    def __init__(self, shown: Callable[[Member], QuerySet[Any]], **options: Any) -> None:
        self.shown = shown
        super().__init__(min_value=1, max_value=LARGEST_ID, **options)

    @classmethod
    def many(cls, shown: Callable[[Member], QuerySet[Any]], **options: Any) -> serializers.ListField:
        return serializers.ListField(child=cls(shown), **{"required": False, "max_length": 200, **options})

    def run_validation(self, data: Any = serializers.empty) -> Model | None:
        row_id = super().run_validation(data)
        if row_id is None:
            return None
        row: Model | None = self.shown(self.context["viewer"]).filter(pk=row_id).first()
        if row is None:
            raise serializers.ValidationError(_("This campaign has nothing with that id."), "unknown_id")
        return row


class Id(serializers.IntegerField):
    """An id in a request that stays a number, because the move looks the row up itself."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=LARGEST_ID, **options)


class Ids(serializers.ListField):
    child = Id()


class SeenVersion(serializers.IntegerField):
    def __init__(self, *, required: bool = False, source: str | None = None) -> None:
        help_text = "The `version` that you read. If it has changed in a way that matters, the answer is 409."
        super().__init__(required=required, source=source, min_value=0, max_value=LARGEST_ID, help_text=help_text)


class Search(serializers.CharField):
    def __init__(self, help_text: str) -> None:
        super().__init__(required=False, allow_blank=True, max_length=200, help_text=help_text)


class File(serializers.CharField):
    def __init__(self, kinds: str, *, required: bool = True) -> None:
        super().__init__(required=required, help_text=f"{kinds}, in base64.")

    def run_validation(self, data: Any = serializers.empty) -> bytes:
        try:
            return base64.b64decode("".join(super().run_validation(data).split()), validate=True)
        except ValueError:
            raise serializers.ValidationError(_("This is not base64."), "not_base64") from None


class ImageFile(File):
    """A picture in base64, read as a `CleanImage`."""

    def __init__(self, *, longest_side: int = LONGEST_STORED_SIDE) -> None:
        self.longest_side = longest_side
        super().__init__("A JPEG, HEIC, AVIF, PNG, GIF or WebP file of at most 25 MB")

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return clean_image(super().run_validation(data), longest_side=self.longest_side)


class Extended:
    """A row with extra attributes, such as those that `Output.prepare` has fetched for it."""

    def __init__(self, row: object, /, **extras: object) -> None:
        vars(self).update(extras, _row=row)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._row, name)


class NothingSerializer(Output):
    """The answer of a write that is not part of the game, and so makes no event."""

    done = serializers.BooleanField()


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
    secret = serializers.SerializerMethodField(
        help_text="Not everyone may see it. It turns false once revealed to all."
    )
    void_event_id = serializers.IntegerField(source="void.by_id", allow_null=True, help_text="What struck it out.")
    post_id = serializers.IntegerField(source="post.pk", allow_null=True)
    thread_id = serializers.IntegerField(source="post.thread_id", allow_null=True)
    created_at = serializers.DateTimeField()

    def get_secret(self, event: Event) -> bool:
        return event.audience is not None and (event.audience.among_masters or event.audience.revealed_by_id is None)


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
    among_masters = serializers.BooleanField(help_text="No one but a Master does, even once it is revealed.")
    reader_ids = serializers.SerializerMethodField(help_text="Empty once it is revealed.")
    reveal_event_id = serializers.IntegerField(
        source="revealed_by_id", allow_null=True, help_text="Since which everyone does."
    )

    def get_reader_ids(self, audience: Audience) -> list[int]:
        return [] if audience.revealed_by_id else sorted(reader.pk for reader in audience.readers.all())


class WordsSerializer(Input):
    text = Prose(help_text="Words to go with it.")


class NotesSerializer(Output):
    text = serializers.CharField(default="")
    version = serializers.IntegerField(default=0)
