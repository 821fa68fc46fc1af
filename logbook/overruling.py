"""A Master overrules a number of a voyage under way, with a reason."""

from typing import Annotated

from django import forms
from django.db.models import F
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Caller, Turn
from fleet import ledger
from fleet.formations import apply_damage, force_of, slots_of
from fleet.models import Account
from fleet.voids import Voiding, live_since, moved_on
from logbook.casualties import undo_casualties, wipe_out_since
from logbook.models import Offer, Voyage
from logbook.moves import require_fresh, voyage_move
from logbook.offers import PICKED, require_open
from logbook.outcomes import require_unit
from logbook.state import log_voyage, moves_in, open_offers, shown_offer, voyage_to_restore, voyages
from rules import Refusal
from rules.limits import LARGEST_NUMBER
from rules.stored import restore
from rules.typed import checked_amount
from rules.voyage.checks import Formula
from rules.voyage.damage import recrew
from rules.voyage.flow import IN_PLAY
from rules.voyage.formation import descriptions, headcount
from rules.voyage.moves import Move
from web.api.fields import Id
from web.asks import ApiOnly, Number, Reason, Seen
from web.forms import Form, SeenField, TextField
from web.pages import attempt, find, page, posted


def _describe_value(data: EventData) -> str:
    sentence = _("%(check)s: the Master overruled the submitted value, from %(before)s to %(after)s.")
    return sentence % {**data, "check": restore(Formula, data["formula"]).label}


def _describe_crew(data: EventData) -> str:
    return _("The Master overruled the crew of %(name)s, from %(before)s to %(after)s.") % dict(data["units"][0])


def _undo_overruled_value(voiding: Voiding, event: Event) -> None:
    voyage, data = voyage_to_restore(voiding, event), event.data
    if live_since(event, PICKED, offer_id=data["offer_id"]).exists():
        raise moved_on(voyage.fleet)
    voyage.offers.filter(pk=data["offer_id"]).update(modifier=F("modifier") + data["before"] - data["after"])


VALUE_OVERRULED = EventKind(
    "voyage.value_overruled", _describe_value, undo=Reversal(_undo_overruled_value, is_ruling=True)
)


def _undo_overruled_crew(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    if event.data["dead"] < 0 and voyage.phase not in IN_PLAY:
        raise moved_on(voyage.fleet)
    undo_casualties(voiding, event)


CREW_OVERRULED = EventKind(
    "voyage.crew_overruled",
    _describe_crew,
    "cards/crew_overruled.html",
    undo=Reversal(_undo_overruled_crew, wipe_out_since, is_ruling=True),
)


def _require_change(before: int, after: int) -> None:
    if before == after:
        raise Refusal("nothing_changed", _("That is the number as it stands."))


@voyage_move(
    Move.OVERRULE,
    "offers/{offer_id}/overrule-value",
    body="ValueOverrule",
    example={"value": 9, "reason": "The pilot knows this reef."},
    has_own_page=True,
)
def overrule_value(
    turn: Turn,
    voyage: Voyage,
    offer: Offer,
    value: Annotated[int, Number(doc="What the fleet is to submit.")],
    reason: Reason,
    *,
    seen: Seen = None,
) -> Event:
    """Overrule the value of an open offer

    The difference is kept as the offer's `modifier`, so leaving a unit out still tells.
    """
    require_open(voyage, offer)
    require_fresh(voyage, seen)
    before = shown_offer(voyage, offer, force_of(voyage.fleet, voyage.formation)).value
    _require_change(before, checked_amount(value))
    offer.modifier += value - before
    offer.save(update_fields=["modifier"])
    return log_voyage(
        turn,
        voyage,
        VALUE_OVERRULED,
        body=reason,
        cause=offer.event,
        offer_id=offer.pk,
        formula=offer.stored_formula,
        before=before,
        after=value,
    )


@voyage_move(
    Move.OVERRULE,
    "voyages/{voyage_id}/overrule-crew",
    body="CrewOverrule",
    example={"item_id": 12, "crew": 2, "reason": "One swam back."},
    has_own_page=True,
)
def overrule_crew(
    turn: Turn,
    voyage: Voyage,
    unit_id: Annotated[int, ApiOnly(make=Id, api_name="item_id", doc="The unit.")],
    crew: Annotated[int, Number(doc="Up to its required crew.")],
    reason: Reason,
    *,
    seen: Seen = None,
) -> Event:
    """Overrule a unit's living crew

    The fleet's people follow, and so does whether the unit operates.
    """
    require_fresh(voyage, seen)
    fleet, formation, rule = voyage.fleet, voyage.formation, voyage.house_rules.undermanned
    assert formation is not None
    slots = slots_of(fleet, formation)
    require_unit(unit_id, slots)
    unit = next(slot for slot in slots if slot.item_id == unit_id)
    after, disabled = recrew(slots, unit, crew, rule)
    _require_change(unit.crew, crew)
    dead = unit.crew - crew
    event = log_voyage(
        turn,
        voyage,
        CREW_OVERRULED,
        body=reason,
        dead=dead,
        units=[{"item_id": unit_id, "name": unit.label, "before": unit.crew, "after": crew, "disabled": disabled}],
        individuals=[slot.label for slot in slots if slot.item_id in after.dead_individuals],
        headcount=headcount(slots) - dead,
    )
    if dead > 0:
        apply_damage(event, fleet, formation, {unit_id: dead}, after)
    else:
        ledger.change(event, fleet, Account.PEOPLE, -dead)
        formation.slots.filter(item=unit_id).update(crew=crew, disabled=disabled)
        ledger.set_disabled(event, fleet, fleet.items.get(pk=unit_id), disabled)
    return event


class OverruleForm(Form):
    """One form for both moves. It accepts any offer or unit, so that the move can tell a stale page what changed."""

    subject = forms.RegexField(
        r"^(offer|unit):[0-9]{1,18}$", label=gettext_lazy("Which number"), widget=forms.HiddenInput
    )
    number = forms.IntegerField(label=gettext_lazy("The right number"), min_value=0, max_value=LARGEST_NUMBER)
    reason = TextField(label=gettext_lazy("Reason"), rows=3, required=True)
    seen = SeenField()

    def __init__(self, data: QueryDict | None, voyage: Voyage) -> None:
        super().__init__(data)
        self.voyage = voyage
        force = force_of(voyage.fleet, voyage.formation)
        self.offers = [(f"offer:{each.pk}", shown_offer(voyage, each, force)) for each in open_offers(voyage)]
        units = [slot for slot in force.slots if slot.is_unit and slot.spec.required_crew]
        names = descriptions(force.slots)
        self.units = [(f"unit:{slot.item_id}", names[slot.item_id], slot) for slot in units]

    def submit(self, caller: Caller) -> Event:
        kind, row_id = self.cleaned_data["subject"].split(":")
        number, reason, seen = (self.cleaned_data[name] for name in ("number", "reason", "seen"))
        if kind == "unit":
            return overrule_crew(caller, self.voyage, int(row_id), number, reason, seen=seen)
        offer = get_object_or_404(self.voyage.offers, pk=row_id)
        return overrule_value(caller, self.voyage, offer, number, reason, seen=seen)


def overrule(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    form = OverruleForm(posted(request), voyage)
    if event := attempt(request, viewer, form, form.submit):
        return redirect(event.post)
    voyage = voyages(viewer).get(pk=voyage_id)
    return page(request, "logbook/overrule.html", {"voyage": voyage, "moves": moves_in(viewer, voyage)}, form)
