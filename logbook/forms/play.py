"""A player's buttons while the voyage is under way."""

from functools import cached_property

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _

from campaign.forms import CountField, SeenField
from campaign.models import Event
from campaign.questions import Question
from campaign.writing import Caller
from fleet.forms.parts import spending
from logbook.forms.base import MoveForm
from logbook.models import Action, Damage, DamageState, Offer
from logbook.selectors.offers import ShownOffer, shown_offer
from logbook.selectors.play import open_offers, waiting_actions
from logbook.services import damage, entries, picks
from rules.voyage import damage as damage_rule
from rules.voyage.formation import Slot
from rules.voyage.moves import Move, Role
from rules.voyage.prices import repair_cost


class PickForm(MoveForm):
    """Stands once on the page for each open offer."""

    move = Move.PICK
    offer = forms.ModelChoiceField(Offer.objects.none())
    target = forms.IntegerField()
    left_out = forms.TypedMultipleChoiceField(coerce=int, required=False)
    seen = SeenField()

    def prepare(self) -> None:
        if self.is_bound:
            self.limit("offer", self.voyage.offers.all())
            self.limit("left_out", list(self.names.items()))

    @property
    def offers(self) -> list[tuple[ShownOffer, list[tuple[int, str]]]]:
        """Each open offer, with what may be left out of it."""
        shown = [shown_offer(self.voyage, offer, self.force) for offer in open_offers(self.voyage)]
        return [(offer, [(slot.item_id, self.names[slot.item_id]) for slot in offer.optional]) for offer in shown]

    def keep_preview(self, caller: Caller) -> None:
        """What is ticked is stored at once, since the pick may be typed into another form."""
        offer, left_out = self.so_far.get("offer"), self.so_far.get("left_out")
        if offer and left_out is not None and set(left_out) != offer.left_out_by(Role.PLAYER):
            picks.leave_out(caller, self.voyage, offer, left_out)

    def submit(self, caller: Caller) -> Event:
        return picks.pick(caller, self.voyage, **self.cleaned_data)


class DeclineForm(MoveForm):
    move = Move.DECLINE
    offer = forms.ModelChoiceField(Offer.objects.none())

    def prepare(self) -> None:
        if self.is_bound:
            self.limit("offer", self.voyage.offers.all())

    def submit(self, caller: Caller) -> Event:
        return picks.decline(caller, self.voyage, self.cleaned_data["offer"])


class WithdrawForm(MoveForm):
    move = Move.WITHDRAW
    action = forms.ModelChoiceField(Action.objects.none())

    def prepare(self) -> None:
        if self.is_bound:
            self.limit("action", self.voyage.actions.all())
        self.waiting = list(waiting_actions(self.voyage))

    def submit(self, caller: Caller) -> Event:
        return entries.withdraw_action(caller, self.voyage, self.cleaned_data["action"])


class RetreatForm(MoveForm):
    move = Move.RETREAT
    seen = SeenField()

    def submit(self, caller: Caller) -> Event:
        return entries.retreat(caller, self.voyage, **self.cleaned_data)


class CasualtiesForm(MoveForm):
    move = Move.FILE_CASUALTIES
    damage = forms.ModelChoiceField(Damage.objects.none(), widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.limit("damage", self.voyage.damages.all())
        # Every unit has a field, the dead too, so that a form sent twice reads the same both times.
        self.unit_ids = (
            list(self.voyage.formation.slots.values_list("item", flat=True)) if self.voyage.formation else []
        )
        for item_id in self.unit_ids:
            self.fields[f"dead_{item_id}"] = CountField()
        if due := self.voyage.damages.filter(state=DamageState.REPORT_DUE).first():
            self.due, self.blow = due, damage_rule.strike(self.force.slots, due.amount or 0, due.hit_id)
            suggested = damage_rule.suggest(self.blow, self.force.slots)
            self.initial = {"damage": due} | {f"dead_{item_id}": dead for item_id, dead in suggested.items()}
            for item_id, crew in self.blow.room.items():
                self.fields[f"dead_{item_id}"].widget.attrs |= {"max": crew, **spending("dead", 1)}

    @cached_property
    def rows(self) -> list[tuple[Slot, str, int, BoundField | None]]:
        """Each unit that is hit: its name, the deaths that the rules gave it, and its field if the player has a say."""
        return [
            (
                slot,
                self.names[slot.item_id],
                self.blow.fixed.get(slot.item_id, 0),
                self[f"dead_{slot.item_id}"] if slot.item_id in self.blow.room else None,
            )
            for slot in self.force.slots
            if slot.item_id in {*self.blow.fixed, *self.blow.room}
        ]

    @property
    def deaths(self) -> dict[int, int]:
        return {item_id: dead for item_id in self.unit_ids if (dead := self.cleaned_data[f"dead_{item_id}"])}

    def question(self) -> Question | None:
        self.require_allowed()
        due, slots = self.cleaned_data["damage"], self.force.slots
        if due.state is not DamageState.REPORT_DUE:
            return None
        deaths = damage_rule.place(damage_rule.strike(slots, due.amount or 0, due.hit_id), self.deaths)
        after = damage_rule.aftermath(slots, deaths, self.voyage.house_rules.undermanned)
        lines = []
        for slot in (slot for slot in slots if slot.item_id in deaths):
            crew = f"{slot.crew} → {slot.crew - deaths[slot.item_id]}"
            if slot.item_id in after.disabled:
                crew = _("%(crew)s, disabled; repairs cost %(cost)s") % {"crew": crew, "cost": repair_cost(slot.spec)}
            lines.append((self.names[slot.item_id], crew))
        lines += [(slot.label, _("Lost for good")) for slot in slots if slot.item_id in after.dead_individuals]
        total = _("Dead"), sum(deaths.values())
        return Question(_("File this casualty report?"), self.move.label, lines, total, _("This cannot be undone."))

    def submit(self, caller: Caller) -> Event:
        return damage.file_casualties(caller, self.voyage, self.cleaned_data["damage"], self.deaths)
