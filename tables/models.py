from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_noop

from campaign.models import Audience, Campaign, Event, Member, TermField
from fleet.models import Guest, Leader
from forum.models import Thread
from rules.i18n import Term
from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.table import Game
from rules.table.games import game_named


class OfAGame(models.Model):
    """A row that belongs to one of the side games."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    game_key = models.CharField(max_length=32)
    # The game's version when this row was last written.
    stored_version = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def game(self) -> Game[Any, Any]:
        return game_named(self.game_key)


class Character(OfAGame):
    """A character of a side game. Its sheet is kept from one table to the next."""

    name = models.CharField(max_length=NAME_CHARACTERS)
    profile = models.TextField(blank=True)
    # None is an NPC, which the Masters run.
    player = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    stored_sheet = models.JSONField()
    # The sheet that its player has asked for, until a Master settles it.
    stored_proposal = models.JSONField(null=True)
    # Rises with every edit, so that a Master approves only the proposal that they saw.
    version = models.PositiveIntegerField(default=0)
    # The same person in the fleet voyage game.
    leader = models.ForeignKey(Leader, models.PROTECT, null=True, related_name="+")
    guest = models.ForeignKey(Guest, models.PROTECT, null=True, related_name="+")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"character:{self.pk}"

    @property
    def sheet(self) -> Any:
        return self._read(self.stored_sheet)

    @property
    def proposal(self) -> Any:
        return None if self.stored_proposal is None else self._read(self.stored_proposal)

    def _read(self, stored: dict[str, Any]) -> Any:
        return restore(self.game.sheet_type, self.game.upgrade_sheet(stored, self.stored_version))


class TablePhase(Term):
    GATHERING = "gathering", gettext_noop("Taking seats")
    PLAY = "play", gettext_noop("In play")
    CLOSED = "closed", gettext_noop("Closed")


class Table(OfAGame):
    thread = models.OneToOneField(Thread, models.PROTECT, related_name="table")
    phase = TermField(TablePhase, default=TablePhase.GATHERING)
    # It holds every hand and the deck, so it is read only through the game's `view`.
    stored_state = models.JSONField(null=True)
    # Rises with every move but a sealed one, so that a stale page can be told from a fresh one.
    version = models.PositiveIntegerField(default=0)
    # The audience of its shuffles. It is empty, and is revealed when the table closes.
    shuffles = models.OneToOneField(Audience, models.PROTECT, related_name="+")
    closed = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"table:{self.pk}"

    @cached_property
    def state(self) -> Any:
        """The game's state, or None until play begins."""
        if self.stored_state is None:
            return None
        return restore(self.game.state_type, self.game.upgrade(self.stored_state, self.stored_version))

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("state", None)


class Place(models.Model):
    """A character at a table. All of one player's characters share a seat."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, related_name="places", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="places")
    # Its name in the game's state.
    key = models.CharField(max_length=16)
    seat = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "character"], name="one_place_per_character")]
