"""What every page's form is made of, and the question that it may ask before it is carried out."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext as _

from campaign import images
from rules import Refusal
from rules.i18n import Term
from rules.limits import LARGEST_NUMBER

YES, BACK = "yes", "back"
# Attributes for a hidden field, such as a version, that a draft must save and restore with the typed fields.
WITH_DRAFT = {"data-with-draft": ""}
# Attributes for a field, such as a search box, that only changes what the page shows.
NOT_IN_DRAFT = {"data-not-in-draft": ""}


@dataclass(frozen=True)
class Question:
    """What a page asks before a move, already translated. `lines` and `total` pair a thing with an amount or ""."""

    title: str
    # The label of the button that goes ahead, such as "Sell for 60".
    yes: str
    lines: Sequence[tuple[str, str | int]] = ()
    total: tuple[str, str | int] | None = None
    # What happens next, or what cannot be taken back.
    warning: str = ""
    # Other ways to go on, as (answer, label). The form finds the one chosen in its `question_answer`.
    alternatives: Sequence[tuple[str, str]] = ()

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


@dataclass
class Unanswered(Exception):
    """Raised in a view, like `Http404`. `AskFirst` draws the question in place of that view's page."""

    question: Question


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Form(forms.Form):
    # Why the valid form was not carried out, if it was refused.
    refusal: Refusal | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **kwargs})

    def full_clean(self) -> None:
        try:
            super().full_clean()
        except OverflowError:
            # Django's multiple choice of rows hands SQLite whatever number it is sent as an id.
            self.add_error(None, _("That is not one of the choices. Reload the page and choose again."))

    @contextmanager
    def catching_refusal(self) -> Iterator[None]:
        """End the block at a `Refusal`, and keep it for the page to show."""
        try:
            yield
        except Refusal as refusal:
            self.refusal = refusal

    def question(self) -> Question | None:
        """Return what to ask before this valid form is carried out. It may raise the `Refusal` that the move would."""
        return None

    @property
    def question_answer(self) -> str:
        """The button that was pressed under the question: "yes", one of its alternatives, or "" if none was asked."""
        return str(self.data.get("question_answer", ""))

    def limit(self, name: str, choices: Any) -> None:
        """Set what a choice field offers: pairs, or for a model choice a queryset."""
        field = self.fields[name]
        setattr(field, "queryset" if isinstance(field, forms.ModelChoiceField) else "choices", choices)

    @property
    def typed(self) -> list[str]:
        """The texts that were typed into the form. A page shows them when the move is no longer possible."""
        texts = (field.value() for field in self if isinstance(field.field, forms.CharField) and not field.is_hidden)
        return [text for text in texts if text and text.strip()]


class TextField(forms.CharField):
    """Prose. It sets no `maxlength`, with which a browser would silently cut what is pasted."""

    def __init__(self, *, rows: int = 4, required: bool = False, placeholder: Any = "", **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "placeholder": placeholder})
        super().__init__(required=required, strip=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n").rstrip()


class CountField(forms.IntegerField):
    """A whole number; left empty, it is 0."""

    def __init__(self, *, min_value: int = 0, max_value: int = LARGEST_NUMBER, **options: Any) -> None:
        attributes = {"placeholder": "0"} | ({"inputmode": "numeric"} if min_value >= 0 else {})
        options = {"required": False, "widget": forms.NumberInput(attributes), **options}
        super().__init__(min_value=min_value, max_value=max_value, **options)

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)


class ImageInput(forms.FileInput):
    """A file input for a picture. `attachments.js` shrinks the chosen file, and warns if it is still too large."""

    def build_attrs(self, base_attrs: dict[str, Any], extra_attrs: dict[str, Any] | None = None) -> dict[str, Any]:
        return super().build_attrs(base_attrs, extra_attrs) | {
            "accept": "image/*,.heic,.heif",
            "data-largest": images.LARGEST_FILE,
            "data-too-large": images.too_large().message,
            "data-long-side": images.LONG_SIDE,
            "data-short-side": images.SHORT_SIDE,
            "data-animation-pixels": images.ANIMATION_MEGAPIXELS * 2**20,
        }


class SeenField(forms.IntegerField):
    """A hidden field for the version of the subject that the page showed."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)


class TermChoiceField(forms.TypedChoiceField):
    """One of the game's terms; `blank` is the label of choosing none, where that is allowed."""

    def __init__(self, terms: Iterable[Term], *, blank: Any = None, **options: Any) -> None:
        by_value = {term.value: term for term in terms}

        def choices() -> list[tuple[str, Any]]:
            return [("", blank)] * (blank is not None) + [(value, term.label) for value, term in by_value.items()]

        super().__init__(choices=choices, coerce=by_value.get, empty_value=None, required=blank is None, **options)
