"""The inputs of a move. Each kind of `Ask` makes both a form's field and the API's field.

An input is a parameter of the move's function, annotated with its ask. It is required unless it has a default:

    text: Annotated[str, Text(gettext_lazy("Closing words"), rows=3)] = ""
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, ClassVar

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from rest_framework import serializers

from campaign.models import Member
from rules.i18n import Term
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.typed import required_reason
from web import forms as page
from web.api import fields as api

ApiField = serializers.Field[Any, Any, Any, Any]


@dataclass(frozen=True)
class Ask:
    """A page shows `label` and `hint`. The API's manual shows `doc`."""

    label: StrOrPromise = ""
    _: KW_ONLY
    hint: StrOrPromise = ""
    doc: str | None = None
    # The name of the field, where it is not the name of the parameter.
    api_name: str = ""
    page_name: str = ""
    # Whether the API takes null for a parameter that may be None. Otherwise None only means that it was left out.
    takes_null: ClassVar[bool] = False

    def api_field(self, **options: Any) -> ApiField:
        raise NotImplementedError

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        raise NotImplementedError

    def checked(self, value: Any) -> Any:
        """Return the value as the move gets it, or refuse it, whether a page, the API or other code sent it."""
        return value


@dataclass(frozen=True)
class Text(Ask):
    """Prose of any length. The move judges the length, so that a page and the API refuse alike."""

    rows: int = 3

    def api_field(self, **options: Any) -> ApiField:
        return api.Prose(**options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return page.TextField(rows=self.rows, **options)


@dataclass(frozen=True)
class Why(Text):
    """A reason, which goes in the log and so may not be blank."""

    def checked(self, value: str) -> str:
        return required_reason(value)


@dataclass(frozen=True)
class Words(Text):
    """What someone says as they make a move."""

    doc: str | None = field(default="Words to go with it.", kw_only=True)


class Notes(Text):
    """Text that replaces what was kept. The API must send it, and it may be empty."""

    def api_field(self, **options: Any) -> ApiField:
        return serializers.CharField(allow_blank=True, trim_whitespace=False, **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return super().form_field(viewer, **options | {"required": False})


class Line(Ask):
    """A name or a title."""

    def api_field(self, **options: Any) -> ApiField:
        return api.Name(**options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.CharField(max_length=NAME_CHARACTERS, **options)


@dataclass(frozen=True)
class Number(Ask):
    """A whole number. An optional one that is left empty on a page is 0."""

    least: int = 0
    most: int = LARGEST_NUMBER

    def api_field(self, **options: Any) -> ApiField:
        return api.Count(min_value=self.least, max_value=self.most, **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return page.CountField(min_value=self.least, max_value=self.most, **options)


class Tick(Ask):
    """Yes or no."""

    def api_field(self, **options: Any) -> ApiField:
        return serializers.BooleanField(**options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        options["required"] = False
        return forms.BooleanField(**options)


class Day(Ask):
    def api_field(self, **options: Any) -> ApiField:
        return serializers.DateField(**options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.DateField(widget=forms.DateInput({"type": "date"}), **options)


@dataclass(frozen=True, kw_only=True)
class Choice(Ask):
    """One of the game's terms. `blank` is a page's label for choosing none."""

    of: Iterable[Term]
    blank: StrOrPromise | None = None
    initial: Term | None = None
    takes_null = True

    def api_field(self, **options: Any) -> ApiField:
        return api.TermField(self.of, **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        del options["required"]
        return page.TermChoiceField(self.of, blank=self.blank, initial=self.initial, **options)


@dataclass(frozen=True, kw_only=True)
class OneRow(Ask):
    """The id of a row. `of` gives the rows that the sender may see, and the move judges whether this one will do."""

    of: Callable[[Member], QuerySet[Any]]
    takes_null = True

    def api_field(self, **options: Any) -> ApiField:
        return api.RowId(self.of, **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.ModelChoiceField(self.of(viewer), **options)


class ManyRows(OneRow):
    """A list of ids. On a page, to tick none is an answer too."""

    takes_null = False

    def api_field(self, **options: Any) -> ApiField:
        return api.RowId.many(self.of, **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.ModelMultipleChoiceField(self.of(viewer), **options | {"required": False})


class Version(Ask):
    """Which version of its subject the sender had read, so that a stale move can be refused."""

    def api_field(self, **options: Any) -> ApiField:
        return api.SeenVersion(required=options["required"], source=options.get("source"))

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.IntegerField(required=options["required"], widget=forms.HiddenInput)


@dataclass(frozen=True, kw_only=True)
class ApiOnly(Ask):
    """An input with a shape of its own, such as a formation. `make` returns the API's field from the usual options.

    A page that offers it subclasses the move's form, and adds the value in `arguments`.
    """

    make: Callable[..., ApiField]

    def api_field(self, **options: Any) -> ApiField:
        return self.make(**options)


Seen = Annotated[int | None, Version()]
Reason = Annotated[str, Why(gettext_lazy("Reason"), rows=2, doc="It goes in the log.")]
