"""A battle as people meet it: the board, and a Master's orders to the foe."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListSerializer

from campaign.audit import AUDITS
from campaign.kinds import EventKind, Undo
from campaign.models import Campaign, Event, Member
from campaign.visibility import events
from campaign.writing import Turn, masters_audience
from fleet.formations import slots_of
from fleet.moves import roles_of
from logbook.battle_ends import ENDED
from logbook.foe_turns import VOLLEY, volleys_of
from logbook.models import Battle, Voyage
from logbook.moves import VoyageForm, voyage_move
from logbook.outcomes import require_unit
from rules import Refusal
from rules.i18n import listed
from rules.voyage import checks
from rules.voyage.checks import FORMULAS, Force
from rules.voyage.flow import IN_PLAY
from rules.voyage.formation import Slot
from rules.voyage.moves import Move, Role
from rules.voyage.terms import Check
from rules.world.atlas import EntryKind
from rules.world.battles import Foe, Order, Orders, ShownUnit, Stance, volley
from rules.world.npc_fleets import LETTERS
from web.api.fields import Extended, Id, Input, Name, Output, TermField
from web.api.operations import listing, read, subject
from web.asks import ApiOnly, Choice, Tick
from web.forms import Form, TermChoiceField
from world.atlas import kept_entries
from world.shapes import FoeUnitSerializer

_HOLD_FIRE = "hold"

ORDERS_GIVEN = EventKind("battle.orders_given", gettext_noop("The foe was given its orders."), undo=Undo.NOT_NEEDED)


def battles(viewer: Member) -> QuerySet[Battle]:
    fought = Battle.objects.filter(campaign=viewer.campaign_id, began__void=None)
    return fought.select_related("voyage__fleet", "met__entry", "began")


@dataclass(frozen=True)
class Board:
    """Both sides of a battle, as one viewer may see them."""

    viewer: Member
    battle: Battle
    force: Force
    # Whether the viewer keeps the NPC fleet's entry.
    is_kept: bool
    round: int

    @cached_property
    def _foe(self) -> Foe:
        return self.battle.met.foe

    @cached_property
    def may_rule(self) -> bool:
        return Role.MASTER in roles_of(self.viewer, self.battle.voyage.fleet)

    @cached_property
    def in_full(self) -> bool:
        """Whether the viewer keeps the NPC fleet, and is not fighting it, and so sees all of its numbers."""
        return self.may_rule and self.is_kept

    @property
    def name(self) -> str:
        return self.battle.met.entry.name

    @property
    def is_under_way(self) -> bool:
        voyage = self.battle.voyage
        return voyage.battle_id == self.battle.pk and voyage.phase in IN_PLAY

    @property
    def foes(self) -> list[ShownUnit]:
        return [self._foe.shown(letter, in_full=self.in_full) for letter in self._foe.letters]

    @property
    def weak_spot(self) -> str:
        return self._foe.fleet.weak_spot if self.in_full or self._foe.weak_spot_known else ""

    @property
    def working_letters(self) -> str:
        return "".join(self._foe.working)

    @property
    def own(self) -> list[tuple[Slot, int, int]]:
        """Each of the fleet's units, with what it alone would submit to an attack, and to a defence."""
        units = [slot for slot in self.force.slots if slot.is_unit]
        rows = []
        for slot in units:
            others = [each.item_id for each in units if each is not slot]
            attack = checks.breakdown(FORMULAS[Check.ATTACK], self.force, left_out=others)
            defence = checks.breakdown(FORMULAS[Check.DEFENCE], self.force, attacked=slot.item_id)
            rows.append((slot, checks.total(attack), checks.total(defence)))
        return rows


def board_of(viewer: Member, voyage: Voyage, force: Force) -> Board | None:
    """Return the board of the battle that the voyage is in, if it is in one."""
    if voyage.battle is None or voyage.phase not in IN_PLAY:
        return None
    battle = voyage.battle
    battle.voyage = voyage
    is_kept = viewer.is_master and kept_entries(viewer).filter(pk=battle.met.entry_id).exists()
    return Board(viewer, battle, force, is_kept, volleys_of(battle).count() + 1)


class FoeOrderSerializer(Input):
    letter = Name()
    item_id = Id(required=False, allow_null=True, help_text="The unit that it shoots at. Null holds its fire.")

    def validate(self, fields: dict[str, Any]) -> Order:
        return Order(**fields)


def _orders_field(**options: Any) -> ListSerializer[Any]:
    return ListSerializer(child=FoeOrderSerializer(), max_length=len(LETTERS), **options)


_STANCE = gettext_lazy("Does it flee?")
_PLAYS_ITSELF = Tick(
    gettext_lazy("Let the foe play itself"),
    hint=gettext_lazy("Attacks, scouting and retreats get the suggested check at once. Anything else comes to you."),
    doc="The rules answer attacks, scouting and retreats with the suggested check.",
)


@voyage_move(
    Move.COMMAND_FOE, "voyages/{voyage_id}/foe-orders", method="PUT", body="FoeOrders", example={"automatic": True}
)
def command_foe(
    turn: Turn,
    voyage: Voyage,
    *,
    automatic: Annotated[bool, _PLAYS_ITSELF] = False,
    stance: Annotated[Stance, Choice(_STANCE, of=Stance)] = Stance.TEMPER,
    units: Annotated[Sequence[Order], ApiOnly(make=_orders_field, doc="One left out follows the foe's temper.")] = (),
) -> Event:
    """Give the foe its orders for its next turn

    Give them before you rule on the round's last action. Without orders, the foe follows its temper.
    """
    battle = voyage.battle
    if battle is None:
        raise Refusal("no_battle", _("That battle is not under way."))
    for order in units:
        require_unit(order.item_id, slots_of(voyage.fleet, voyage.formation))
        if order.letter not in list(battle.met.foe.letters):
            raise Refusal("no_such_foe", _("The foe has no such unit. Name it by its letter."))
    battle.orders, battle.automatic, battle.master = Orders(stance, tuple(units)), automatic, turn.actor
    battle.save()
    masters = masters_audience(turn, parties=[voyage.fleet.player])
    return turn.record(ORDERS_GIVEN, audience=masters, fleet_id=voyage.fleet_id, voyage_id=voyage.pk)


subject("battle_id", Battle, battles)


class BattleSerializer(Output):
    """A voyage's meeting with an NPC fleet. The fleet's own side is the voyage's formation."""

    id = IntegerField(source="battle.pk")
    voyage_id = IntegerField(source="battle.voyage_id")
    entry_id = IntegerField(source="battle.met.entry_id", help_text="The NPC fleet, in the atlas.")
    name = CharField()
    under_way = BooleanField(source="is_under_way")
    round = IntegerField()
    automatic = BooleanField(source="battle.automatic", help_text="The foe plays itself.")
    units = FoeUnitSerializer(source="foes", many=True, help_text="As they stand now.")
    weak_spot = CharField(help_text="Empty until it is scouted.")
    stance = TermField(Stance, allow_null=True, help_text="Its order for this round. Null unless you may rule.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Battle]) -> list[Extended]:
        kept = set(kept_entries(viewer).filter(kind=EntryKind.NPC_FLEET).values_list("pk", flat=True))
        volleys = events(viewer).filter(kind=VOLLEY.name, void=None, data__battle_id__in=[each.pk for each in rows])
        fired = Counter(volleys.values_list("data__battle_id", flat=True))
        boards = [Board(viewer, each, Force({}), each.met.entry_id in kept, fired[each.pk] + 1) for each in rows]
        return [Extended(board, stance=board.battle.orders.stance if board.may_rule else None) for board in boards]


@listing("voyages/{voyage_id}/battles", BattleSerializer)
def list_battles(viewer: Member, voyage: Voyage) -> QuerySet[Battle]:
    """A voyage's battles"""
    return battles(viewer).filter(voyage=voyage)


@read("battles/{battle_id}", BattleSerializer)
def get_battle(viewer: Member, battle: Battle) -> Battle:
    """A battle, with what is known of the foe"""
    return battle


def audit_battles(campaign: Campaign) -> Iterator[str]:
    endings = campaign.events.filter(kind=ENDED.name, void=None).values_list("data__battle_id", "pk")
    ended = dict(endings)
    for battle in Battle.objects.filter(campaign=campaign).select_related("voyage", "began__void").iterator():
        is_open = battle.pk not in ended and not hasattr(battle.began, "void")
        if battle.ended_id != ended.get(battle.pk) or is_open != (battle.voyage.battle_id == battle.pk):
            yield f"battle {battle.pk} is under way or over where its history says otherwise"


AUDITS.append(audit_battles)


class OrderFields(Form):
    """The foe's orders for its next turn, filled in with what it would do as things stand."""

    def add_order_fields(self, board: Board) -> None:
        foe, orders = board.battle.met.foe, board.battle.orders
        marks = [(slot.item_id, slot.label) for slot in board.force.slots if slot.is_unit and slot.crew]
        aims = {shot.letter: shot.item_id for shot in volley(foe, board.force, orders)}
        self.fields["stance"] = TermChoiceField(Stance, label=_STANCE, initial=orders.stance)
        self.fields["stance"].required = False
        self._letters, self._marks = foe.working if marks else [], dict(marks)
        for letter in self._letters:
            self.fields[f"order_{letter}"] = forms.ChoiceField(
                label=foe.shown(letter, in_full=board.in_full).label,
                choices=[*marks, (_HOLD_FIRE, _("Holds its fire"))],
                initial=aims.get(letter) or _HOLD_FIRE,
                required=False,
            )

    @property
    def order_fields_shown(self) -> list[forms.BoundField]:
        return [self[f"order_{letter}"] for letter in self._letters]

    @property
    def orders_in_brief(self) -> str:
        names = {str(item_id): label for item_id, label in self._marks.items()}
        aims = ((letter, str(self[f"order_{letter}"].value())) for letter in self._letters)
        return listed(f"{letter}→{names.get(aim, '—')}" for letter, aim in aims)

    @property
    def orders_have_changed(self) -> bool:
        names = ["stance", *(f"order_{letter}" for letter in self._letters)]
        return any(name in self.data and name in self.changed_data for name in names)

    def orders(self) -> dict[str, Any]:
        """Return the arguments of `command_foe`."""
        aims = {letter: self.cleaned_data[f"order_{letter}"] for letter in self._letters}
        units = [Order(letter, None if aim == _HOLD_FIRE else int(aim)) for letter, aim in aims.items() if aim]
        return {"stance": self.cleaned_data["stance"] or Stance.TEMPER, "units": units}


class CommandFoeForm(VoyageForm, OrderFields):
    makes = command_foe

    def prepare(self) -> None:
        self.board = board_of(self.viewer, self.voyage, self.force) if self.voyage.battle_id else None
        if self.board:
            self.add_order_fields(self.board)
            self.initial = {"automatic": self.board.battle.automatic}

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | (self.orders() if self.board else {})
