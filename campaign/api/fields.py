import base64
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.images import LONGEST_STORED_SIDE, clean_image
from campaign.models import Member
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS

LARGEST_ID = 2**63 - 1


# What is shown of something: only the fields that are listed. As a docstring, this would leak into the schema.
class Output(serializers.Serializer[Any]):
    @classmethod
    def prepare(cls, viewer: Any, rows: Sequence[Any]) -> Sequence[Any]:
        """Read at once whatever a page of rows needs."""
        return rows

    @property
    def viewer(self) -> Member:
        viewer: Member = self.context["viewer"]
        return viewer


class NothingSerializer(Output):
    """The answer of a write that is not part of the game, and so makes no event."""

    done = serializers.BooleanField()


DONE = {"done": True}


class Input(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """A misspelt field is an error, since to ignore `readres` would publish a secret."""
        unknown = sorted(data.keys() - self.fields.keys()) if isinstance(data, Mapping) else []
        if unknown:
            errors = {ascii(name)[1:-1]: [_("There is no such field.")] for name in unknown}
            raise serializers.ValidationError(errors, "unknown_field")
        return super().to_internal_value(data)


class Prose(serializers.CharField):
    """The service judges its length, so that the refusal is the same as on a page."""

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


class Row(serializers.IntegerField):
    """An id in a request, read as the row that `shown` gives the caller. `Row.many(...)` is a list of them."""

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
    """An id in a request that the service looks for itself."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=LARGEST_ID, **options)


class Ids(serializers.ListField):
    child = Id()


class Seen(serializers.IntegerField):
    def __init__(self, *, required: bool = False) -> None:
        help_text = "The `version` that you read. If it has changed in a way that matters, the answer is 409."
        super().__init__(required=required, min_value=0, max_value=LARGEST_ID, help_text=help_text)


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


class Image(File):
    """Read as a `CleanImage`."""

    def __init__(self, *, longest_side: int = LONGEST_STORED_SIDE) -> None:
        self.longest_side = longest_side
        super().__init__("A JPEG, HEIC, AVIF, PNG, GIF or WebP file of at most 25 MB")

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return clean_image(super().run_validation(data), longest_side=self.longest_side)


class Extended:
    """A row with what `Output.prepare` has read for it."""

    def __init__(self, row: object, /, **extras: object) -> None:
        vars(self).update(extras, _row=row)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._row, name)
