"""Playing at a table: by a move's own form, or by a bracket in a post."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, gettext_noop
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, DictField

from campaign.kinds import EventData, EventKind, Undo
from campaign.members import require_in_person
from campaign.models import Event, Member, Waiting
from campaign.writing import Caller, Turn
from forum.composing import Composition, PostPreview, preview_of
from forum.markup import blank_secrets
from forum.posts import CommentPreviewSerializer, shown_preview
from forum.publishing import audience_of
from rules import Refusal
from rules.table import MASTER, Actor, Answers, News, One, Option, Seat, Several, State
from rules.table.asks import checked_answers
from rules.table.brackets import Declared, is_secret, require_no_card_named
from rules.table.freshness import fresh_after
from rules.table.games import game_named
from rules.table.leaks import require_no_secret_named
from rules.typed import required_text
from tables.asks import AnswersField, AsksForm
from tables.models import Table, TablePhase
from tables.progress import TableDice, log_table, news_with_sentences, require_phase, require_table_master, save_table
from tables.state import players_at, seats_of, suits_a_stand_in, without_hand
from tables.words import answers_in_words, compose_plain_words, question_before, read_words, require_fresh
from web.api.fields import Input, Name, Prose, SeenVersion, WordsSerializer
from web.api.operations import preview
from web.asks import Seen, Text, Tick
from web.forms import Question, SeenField, TextField
from web.moves import MoveForm, move


def _describe_news(data: EventData) -> str:
    return " ".join(sentence for _news, sentence in news_with_sentences(data)) or _("A move was made.")


def _is_bookkeeping(data: EventData) -> bool:
    """Whether a move only keeps the table in order: it is sealed or rare, and shows no card and no die."""
    if any(news.cards or news.dice for news, _sentence in news_with_sentences(data)):
        return False
    rare = {rule.name for rule in game_named(data["game"]).rules if rule.rare} - {"end_scene"}
    return data.get("move") in {None, *rare}


MOVED = EventKind(
    "table.moved", _describe_news, "tables/news.html", undo=Undo.STANDS, is_bookkeeping=_is_bookkeeping, is_story=True
)
SPOKE = EventKind(
    "table.spoke", gettext_noop("The story goes on."), "cards/body.html", undo=Undo.NOT_NEEDED, is_story=True
)


def _require_seats(member: Member, table: Table) -> list[Seat]:
    seats = seats_of(member, table)
    if not seats:
        raise Refusal("not_seated", _("Take a seat first. Onlookers can comment."))
    return seats


def _play(turn: Turn, table: Table, seat: Seat, option: Option, answers: Answers, words: Composition) -> Event:
    """Apply a move and post it. Nothing may refuse after the dice are used, since that would allow a second try."""
    game, rule = table.game, option.rule
    state, news = game.apply(table.state, seat, rule.name, option.actor, answers, TableDice(turn, table))
    voice = game.characters(table.state, seat).get(option.actor or "", "")
    event = log_table(turn, table, MOVED, words, voice=voice, news=news, move=None if rule.sealed else rule.name)
    state.fresh_since = fresh_after(game, table.state, state, option.actor, table.version)
    table.version += not rule.sealed or _moves_the_scene_on(table, state, news)
    # If the mover is awaited again, their wait is counted from now.
    Waiting.objects.filter(topic=table.topic, owed_by=None if seat == MASTER else turn.actor).update(
        since=timezone.now()
    )
    save_table(turn, table, state)
    return event


def _moves_the_scene_on(table: Table, after: State, news: Sequence[News]) -> bool:
    """Return whether a sealed move changed anything that all can see.

    If it did not, the table's version stays, so that players who seal at once do not make each other's pages stale.
    """
    asks_anew = table.game.awaited(after).items() - table.game.awaited(table.state).items()
    return bool(asks_anew) or any(each.cards or each.dice for each in news)


def _with_blind_cards(turn: Turn, table: Table, seat: Seat, option: Option, answers: Answers) -> Answers:
    """Add the fewest cards that the move needs, picked by a secret shuffle, because a stand-in names no card."""
    given = checked_answers(without_hand(option).asks, answers)
    table.game.rehearse(table.state, seat, option.rule.name, option.actor, given | _fewest_cards(option, range))
    return given | _fewest_cards(option, TableDice(turn, table).order)


def _fewest_cards(option: Option, order: Callable[[int], Sequence[int]]) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for ask in option.asks:
        if isinstance(ask, One) and ask.from_hand and ask.required:
            answers[ask.name] = ask.choices[order(len(ask.choices))[0]].value
        elif isinstance(ask, Several) and ask.from_hand and ask.least:
            answers[ask.name] = [ask.choices[index].value for index in order(len(ask.choices))[: ask.least]]
    return answers


class NewTableMoveSerializer(WordsSerializer):
    move = Name()
    actor = Name(required=False, allow_null=True, help_text="One who plays a single character may leave it out.")
    answers = AnswersField()
    seen = SeenVersion()


@move(
    "tables/{table_id}/moves",
    body=NewTableMoveSerializer,
    example={"move": "end_scene", "answers": {}},
    own_form_asks=True,
)
def make_table_move(
    turn: Turn,
    table: Table,
    move: str,
    answers: Answers,
    *,
    actor: Actor = None,
    text: str = "",
    seen: int | None = None,
) -> Event:
    """Make one of the table's `allowed_moves`"""
    require_phase(table, TablePhase.PLAY)
    seats = _require_seats(turn.actor, table)
    game = table.game
    rule = game.rule_named(move)
    # This is checked first, because the reason why a move is illegal could show a stand-in the hand.
    if not suits_a_stand_in(rule):
        turn.require_in_person()
    turn.allow_stand_in(parties=players_at(table).values())
    seat = seats[-1] if rule.by_master or actor in game.characters(table.state, seats[-1]) else seats[0]
    if seat == MASTER:
        require_table_master(turn, table)
    mine = list(game.characters(table.state, seat))
    actor = None if rule.by_master else mine[0] if actor is None and len(mine) == 1 else actor
    require_fresh(table, seen, move, actor)
    option = game.option(table.state, seat, move, actor)
    words = compose_plain_words(table, text, by_master=MASTER in seats)
    if turn.stand_in:
        answers = _with_blind_cards(turn, table, seat, option, answers)
    elif is_secret(option, answers):
        checked = checked_answers(option.asks, answers)
        require_no_card_named(text, checked)
        require_no_secret_named(rule, checked, blank_secrets(text))
    return _play(turn, table, seat, option, answers, words)


_STORY = Text(gettext_lazy("Tell the story"), doc="A 【bracket】 that names a move makes it.")
_AS_MASTER = Tick(gettext_lazy("Write as the Master"), doc="For one who has two seats.")


@move("tables/{table_id}/story", body="Story", example={"text": "袖をまくって席に着く。"}, own_form_asks=True)
def write_at_table(
    turn: Turn,
    table: Table,
    text: Annotated[str, _STORY],
    *,
    as_master: Annotated[bool, _AS_MASTER] = False,
    seen: Seen = None,
) -> Event:
    """Tell the story from your seat"""
    turn.require_in_person()
    require_phase(table, TablePhase.GATHERING, TablePhase.PLAY)
    seat, declared, words = read_words(
        table, _require_seats(turn.actor, table), required_text(text), as_master=as_master
    )
    if seat == MASTER:
        require_table_master(turn, table)
    if declared:
        require_fresh(table, seen, declared.option.rule.name, declared.option.actor)
        return _play(turn, table, seat, declared.option, declared.answers, words)
    names = list(table.places.filter(seat=seat).values_list("character__name", flat=True))
    voice = names[0] if seat != MASTER and len(names) == 1 else ""
    audience = audience_of(turn, table.thread, turn.actor, words.only_readers) if words.only_readers else None
    return log_table(turn, table, SPOKE, words, voice=voice, audience=audience)


class StoryDraftSerializer(Input):
    text = Prose(required=True, help_text=_STORY.doc)
    as_master = BooleanField(default=False, help_text=_AS_MASTER.doc)


class StoryPreviewSerializer(CommentPreviewSerializer):
    move = CharField(allow_null=True, help_text="The move that it would make.")
    actor = CharField(allow_null=True)
    answers = DictField()


@preview(
    "tables/{table_id}/story/preview", StoryDraftSerializer, StoryPreviewSerializer, example={"text": "席に着く。"}
)
def preview_at_table(viewer: Member, table: Table, text: str, as_master: bool) -> object:
    """See what a text would do at a table"""
    require_in_person(viewer)
    seats = _require_seats(viewer, table)
    _seat, declared, words = read_words(table, seats, required_text(text), as_master=as_master)
    move: dict[str, Any] = {"move": None, "actor": None, "answers": {}}
    if declared:
        move = {"move": declared.option.rule.name, "actor": declared.option.actor, "answers": declared.answers}
    return shown_preview(preview_of(viewer, table.thread, words)) | move


class TableMoveForm(AsksForm):
    text = TextField(label=gettext_lazy("Words to go with it"), rows=2)
    seen = SeenField()

    def __init__(self, data: QueryDict | None, table: Table, move: str, actor: Actor, option: Option | None) -> None:
        """`option` is None if the move is not legal now. Sending the form then gets the game's refusal."""
        self.id = f"move-{move}-{actor or 'master'}"
        super().__init__(data, auto_id=f"{self.id}-%s")
        self.table, self.move, self.actor, self.option = table, move, actor, option
        self.ask(option.asks if option else ())

    @property
    def url(self) -> str:
        return f"{reverse('table_move', args=[self.table.pk, self.move])}?{urlencode({'actor': self.actor or ''})}"

    @property
    def typed(self) -> list[str]:
        """The words in the form. A move that is no longer legal has no fields, so the page sends their names."""
        names = [*self.data.getlist("typed"), "text"] if isinstance(self.data, QueryDict) else []
        return [self.data[name] for name in names if self.data.get(name, "").strip()]

    @property
    def word(self) -> str:
        """The word that names the move in a bracket, in the reader's language if there is one."""
        words = self.option.rule.words if self.option else ()
        return min(words, key=lambda word: word.isascii() != (get_language() != "ja"), default="")

    def question(self) -> Question | None:
        if self.option is None:
            return None
        return question_before(self.table, self.option, self.answers, self.cleaned_data["seen"])

    def submit(self, caller: Caller) -> Event:
        text, seen = self.cleaned_data["text"], self.cleaned_data["seen"]
        return make_table_move(caller, self.table, self.move, self.answers, actor=self.actor, text=text, seen=seen)


@dataclass(frozen=True)
class StoryPreview:
    problem: Refusal | None = None
    declared: Declared | None = None
    words: PostPreview | None = None

    @property
    def answers(self) -> list[tuple[str, str]]:
        return answers_in_words(self.declared.option.asks, self.declared.answers) if self.declared else []


class StoryForm(MoveForm):
    makes = write_at_table

    def prepare(self) -> None:
        self.table: Table = self.subjects["table"]
        self.fields["text"].required = False
        self.fields["text"].widget.attrs["placeholder"] = _("A move in 【】 is made at once.")

    @cached_property
    def preview(self) -> StoryPreview | None:
        is_written = self.viewer.in_person and self.is_valid() and self.cleaned_data["text"]
        if not is_written or not (seats := seats_of(self.viewer, self.table)):
            return None
        text, as_master = self.cleaned_data["text"], self.cleaned_data["as_master"]
        try:
            _seat, declared, words = read_words(self.table, seats, text, as_master=as_master)
        except Refusal as problem:
            return StoryPreview(problem)
        return StoryPreview(None, declared, preview_of(self.viewer, self.table.thread, words))

    def question(self) -> Question | None:
        declared = self.preview and self.preview.declared
        if not declared:
            return None
        return question_before(self.table, declared.option, declared.answers, self.cleaned_data["seen"])
