"""A move is declared once, as a function with typed inputs. Its form and its API operation are made from that.

    @move("campaigns/{campaign_id}/pause", example={"note": "Back in January."})
    def pause_campaign(turn: Turn, *, note: Annotated[str, Text(gettext_lazy("Why"))] = "") -> Event:
        '''Pause a campaign'''

The function's name is the operation's id, and its docstring is the operation's manual. A parameter with an `Ask` is an
input. A row without one is a subject, which the API finds by the ids in the path.
"""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import NoneType
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, get_args, get_origin

from django import forms
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model, QuerySet
from django_stubs_ext import StrOrPromise

from campaign.models import Event, Member
from campaign.writing import Caller, Turn, write
from rules.voyage.moves import Move
from web.api.fields import EventSerializer, Input
from web.api.operations import OPERATIONS, SUBJECTS, Fields, Operation
from web.asks import ApiField, ApiOnly, Ask, OneRow
from web.forms import Form, Question

P = ParamSpec("P")
# The serializers of requests, by their name in the schema. Several moves may share one.
_BODIES: dict[str, type[Input]] = {}


@dataclass(frozen=True)
class MoveInput:
    name: str
    ask: Ask
    default: object
    may_be_null: bool

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def api_name(self) -> str:
        return self.ask.api_name or (f"{self.name}_id" if isinstance(self.ask, OneRow) else self.name)

    @property
    def page_name(self) -> str:
        return self.ask.page_name or self.name

    def api_field(self) -> ApiField:
        options: dict[str, Any] = {"required": self.is_required, "help_text": self.ask.doc}
        if isinstance(self.default, bool):
            options["default"] = self.default
        if self.may_be_null:
            options["allow_null"] = True
        if self.api_name != self.name:
            options["source"] = self.name
        return self.ask.api_field(**options)

    def form_field(self, viewer: Member) -> forms.Field:
        is_required = self.is_required and not self.may_be_null
        return self.ask.form_field(viewer, label=self.ask.label or None, help_text=self.ask.hint, required=is_required)


@dataclass(frozen=True)
class Confirmation:
    """A tick without which a page does not make the move."""

    label: StrOrPromise
    # The tick is needed only when this input is given, and `reminder` then asks for it.
    when: str = ""
    reminder: StrOrPromise = ""


@dataclass(frozen=True)
class DeclaredMove(Generic[P]):
    """Call it as `declared(caller, ...)` to make the move: under the campaign's lock, and only once."""

    carry_out: Callable[Concatenate[Caller, P], Event]
    # Its name in the moves table, if the table governs it.
    name: Move | None
    subjects: Mapping[str, type[Model]]
    inputs: list[MoveInput]
    about: StrOrPromise
    confirm: Confirmation | None
    ask_first: Callable[..., Question | None] | None

    def __call__(self, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Event:
        return self.carry_out(caller, *args, **kwargs)


def move(
    path: str,
    name: Move | None = None,
    *,
    method: str = "POST",
    body: str | Fields = None,
    example: Mapping[str, Any] | None = None,
    about: StrOrPromise = "",
    confirm: Confirmation | None = None,
    ask_first: Callable[..., Question | None] | None = None,
    own_form_asks: bool = False,
) -> Callable[[Callable[Concatenate[Turn, P], Event]], DeclaredMove[P]]:
    """Declare a write to the game, with its address in the API.

    `body` names the request in the schema, where the function's name will not do. A move whose inputs depend on each
    other gives a serializer instead, and its page writes its own form.
    `about` is a sentence that a page shows above the fields.
    `ask_first` takes the viewer and the move's arguments, and returns the question that a page asks before the move.
    `own_form_asks` says that a form which makes one of several moves, such as the market's, asks the question itself.
    """

    def declare(function: Callable[Concatenate[Turn, P], Event]) -> DeclaredMove[P]:
        subjects, inputs = _read_signature(function)
        declared = DeclaredMove(write(_checking(inputs, function)), name, subjects, inputs, about, confirm, ask_first)

        @functools.wraps(function)
        def handle(caller: Caller, *rows: Model, **fields: Any) -> Event:
            made: DeclaredMove[...] = declared
            return made(caller, **_subjects_from(rows, subjects, fields), **fields)

        serializer = body if isinstance(body, type) else _serializer(body or function.__name__, inputs)
        OPERATIONS.append(
            Operation(
                method,
                path,
                handle,
                EventSerializer,
                serializer,
                writes=True,
                moves=[name] if name else [],
                example=example or {},
                asks_first=bool(confirm or ask_first or own_form_asks),
            )
        )
        return declared

    return declare


def _read_signature(function: Callable[..., Event]) -> tuple[dict[str, type[Model]], list[MoveInput]]:
    subjects, inputs = {}, []
    for name, parameter in inspect.signature(function).parameters.items():
        annotation = parameter.annotation
        if get_origin(annotation) is Annotated:
            held, ask = get_args(annotation)
            may_be_null = NoneType in get_args(held) and ask.takes_null
            inputs.append(MoveInput(name, ask, parameter.default, may_be_null))
        elif inspect.isclass(annotation) and issubclass(annotation, Model):
            subjects[name] = annotation
    return subjects, inputs


def _checking(
    inputs: list[MoveInput], function: Callable[Concatenate[Turn, P], Event]
) -> Callable[Concatenate[Turn, P], Event]:
    """Wrap a move, so that each input that is given goes through its ask's check."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def checked(turn: Turn, /, *args: P.args, **kwargs: P.kwargs) -> Event:
        call = signature.bind(turn, *args, **kwargs)
        for each in inputs:
            if each.name in call.arguments:
                call.arguments[each.name] = each.ask.checked(call.arguments[each.name])
        return function(*call.args, **call.kwargs)

    return checked


def _subjects_from(
    rows: tuple[Model, ...], subjects: Mapping[str, type[Model]], fields: Mapping[str, Any]
) -> dict[str, Model]:
    """Match a path's rows to a move's subjects. Any other subject is read from the first row, as `offer.voyage`."""
    by_model = {type(row): row for row in rows}
    return {
        name: by_model.get(model) or getattr(rows[0], name) for name, model in subjects.items() if name not in fields
    }


def _serializer(name: str, inputs: list[MoveInput]) -> Fields:
    if not inputs:
        return None
    name = "".join(word[0].upper() + word[1:] for word in name.split("_")) + "Serializer"
    made = type(name, (Input,), {each.api_name: each.api_field() for each in inputs})
    if _BODIES.setdefault(name, made) is not made and repr(_BODIES[name]()) != repr(made()):
        raise ImproperlyConfigured(f"Two moves with different inputs have a body called {name}.")
    return _BODIES[name]


class MoveForm(Form):
    """The form of a declared move: `MoveForm(data, viewer, makes=pause_campaign)`.

    Keywords give the arguments that the page knows already. A subject that is left out becomes a hidden field. A page
    that needs more makes a subclass, which sets `makes` and may declare fields of its own.
    """

    makes: DeclaredMove[...]

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        viewer: Member,
        *,
        makes: DeclaredMove[...] | None = None,
        files: Any = None,
        initial: dict[str, Any] | None = None,
        auto_id: str = "id_%s",
        **subjects: Any,
    ) -> None:
        super().__init__(data, files, initial=initial, auto_id=auto_id)
        self.makes, self.viewer, self.subjects = makes or self.makes, viewer, subjects
        self.fields = self._fields_of_move() | self.fields
        self.prepare()

    def _fields_of_move(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {
            name: forms.ModelChoiceField(SUBJECTS[f"{name}_id"].shown(self.viewer), widget=forms.HiddenInput)
            for name in self.makes.subjects
            if name not in self.subjects
        }
        for each in self.makes.inputs:
            if each.name not in self.subjects and not isinstance(each.ask, ApiOnly):
                fields[each.page_name] = each.form_field(self.viewer)
        if confirm := self.makes.confirm:
            # The browser must never tick it for them.
            tick = forms.CheckboxInput({"autocomplete": "off"})
            fields["confirmed"] = forms.BooleanField(label=confirm.label, required=not confirm.when, widget=tick)
        return fields

    def prepare(self) -> None:
        """Adjust the fields to the subjects. Subclasses override it."""

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, confirm = self.cleaned_data, self.makes.confirm
        if confirm and data.get(confirm.when) and not data.get("confirmed"):
            self.add_error("confirmed", confirm.reminder)
        return data

    def arguments(self) -> dict[str, Any]:
        """Return the arguments that the move is called with. The form must be valid."""
        names = {name: name for name in self.makes.subjects} | {each.name: each.page_name for each in self.makes.inputs}
        sent = {name: self.cleaned_data[field] for name, field in names.items() if field in self.cleaned_data}
        lists = {name: list(rows) for name, rows in sent.items() if isinstance(rows, QuerySet)}
        return {**sent, **lists, **self.subjects}

    def question(self) -> Question | None:
        return self.makes.ask_first(self.viewer, **self.arguments()) if self.makes.ask_first else None

    def submit(self, caller: Caller) -> Event:
        return self.makes(caller, **self.arguments())
