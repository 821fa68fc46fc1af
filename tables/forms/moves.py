from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, SeenField, TextField
from campaign.models import Event, Member
from campaign.questions import Question
from campaign.writing import Caller
from forum.selectors import previews
from rules import Refusal
from rules.table import Actor, Option, Seat
from rules.table.brackets import Declared
from tables.forms.asks import AsksForm
from tables.models import Table
from tables.selectors.asking import question_before
from tables.selectors.words import answers_in_words, read_words
from tables.services.moves import make_move, write_at_table


class MoveForm(AsksForm):
    text = TextField(label=_("Words to go with it"), rows=2)
    seen = SeenField()

    def __init__(self, data: QueryDict | None, table: Table, move: str, actor: Actor, option: Option | None) -> None:
        """Without an `option` the move is not legal now, and sending it finds out why."""
        self.id = f"move-{move}-{actor or 'master'}"
        super().__init__(data, auto_id=f"{self.id}-%s")
        self.table, self.move, self.actor, self.option = table, move, actor, option
        self.ask(option.asks if option else ())

    @property
    def url(self) -> str:
        return f"{reverse('table_move', args=[self.table.pk, self.move])}?{urlencode({'actor': self.actor or ''})}"

    @property
    def typed(self) -> list[str]:
        """A move that is no longer legal has lost its fields, so the page says which of them held words."""
        names = [*self.data.getlist("typed"), "text"] if isinstance(self.data, QueryDict) else []
        return [self.data[name] for name in names if self.data.get(name, "").strip()]

    @property
    def word(self) -> str:
        """What names the move in a bracket, in the reader's language if it can."""
        words = self.option.rule.words if self.option else ()
        return min(words, key=lambda word: word.isascii() != (get_language() != "ja"), default="")

    def question(self) -> Question | None:
        if self.option is None:
            return None
        return question_before(self.table, self.option, self.answers, self.cleaned_data["seen"])

    def submit(self, caller: Caller) -> Event:
        text, seen = self.cleaned_data["text"], self.cleaned_data["seen"]
        return make_move(caller, self.table, self.move, self.answers, actor=self.actor, text=text, seen=seen)


@dataclass(frozen=True)
class Preview:
    problem: Refusal | None = None
    declared: Declared | None = None
    words: previews.Preview | None = None

    @property
    def answers(self) -> list[tuple[str, str]]:
        return answers_in_words(self.declared.option.asks, self.declared.answers) if self.declared else []


class ComposerForm(Form):
    text = TextField(label=_("Tell the story"), rows=3, placeholder=_("A move in 【】 is made at once."))
    as_master = forms.BooleanField(label=_("Write as the Master"), required=False)
    seen = SeenField()

    def __init__(self, data: QueryDict | None, table: Table, viewer: Member, seats: list[Seat]) -> None:
        super().__init__(data, auto_id="story-%s")
        self.table, self.viewer, self.seats = table, viewer, seats

    @cached_property
    def preview(self) -> Preview | None:
        if not (self.seats and self.viewer.in_person and self.is_valid() and self.cleaned_data["text"]):
            return None
        text, as_master = self.cleaned_data["text"], self.cleaned_data["as_master"]
        try:
            _seat, declared, words = read_words(self.table, self.seats, text, as_master=as_master)
        except Refusal as problem:
            return Preview(problem)
        return Preview(None, declared, previews.preview_of(self.viewer, self.table.thread, words))

    def question(self) -> Question | None:
        declared = self.preview and self.preview.declared
        if not declared:
            return None
        return question_before(self.table, declared.option, declared.answers, self.cleaned_data["seen"])

    def submit(self, caller: Caller) -> Event:
        return write_at_table(caller, self.table, **self.cleaned_data)
