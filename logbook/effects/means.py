"""Effects on a fleet's numbers: gains and losses, promises for the result, and damage."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import Drawn, EventData, EventKind, Reversal
from campaign.models import Event
from fleet import ledger
from fleet.formations import people_at_sea, slots_of
from fleet.models import Account, Fleet, Item, Origin, TrueForm
from fleet.voids import Obstacle, Stop, Voiding, live_since
from logbook.damage import deal_damage
from logbook.effects.applying import EffectRule, Hindered, Hindrance, Occasion
from logbook.models import Voyage
from logbook.state import rival_on_stage
from rules.i18n import gains
from rules.voyage.items import ItemSpec
from rules.voyage.naming import mentions
from rules.world.effects import MEANS, Effect, EffectKind


def _describe_loot(data: EventData) -> str:
    return _("Gained: %(gains)s.") % {"gains": gains(data)}


def _describe_change(data: EventData) -> str:
    words = {"account": Account(data["account"]).short, "amount": abs(data["amount"])}
    if data["amount"] > 0:
        return _("Gained: %(account)s %(amount)s.") % words
    return (_("Lost: %(account)s %(amount)s.") if data["amount"] else _("%(account)s: there was none to lose.")) % words


def _describe_promise(data: EventData) -> str:
    return _("Promised for the result: %(gains)s.") % {"gains": gains(data)}


def _undo_promise(voiding: Voiding, event: Event) -> None:
    """Take the promised DSP back out of what the voyage's result paid, if the result has been given."""
    data = event.data
    result = live_since(event, "voyage.result_given", voyage_id=data["voyage_id"]).first()
    if result is None:
        return
    for entry in voiding.books.entries_of(result):
        if entry.account is Account.DSP:
            voiding.take_back(entry, min(data["dsp"], voiding.books.outstanding(entry)))
    if data["promise"]:
        voiding.note(Stop(Obstacle.PROMISE_KEPT, data["fleet_id"], data["fleet"], data["promise"]))


LOOTED = EventKind(
    "voyage.looted", _describe_loot, "cards/loot.html", undo=Reversal(), drawn=Drawn.QUIET, is_story=True
)
MEANS_CHANGED = EventKind("effect.means_changed", _describe_change, undo=Reversal())
PROMISED = EventKind("voyage.promised", _describe_promise, undo=Reversal(_undo_promise))
FURTHER_DAMAGE = EventKind("effect.further_damage", gettext_noop("More damage follows."), undo=Reversal())


def to_spare(fleet: Fleet, account: Account) -> int:
    """Return how much of an account a fleet could give up. Those who are at sea in its formation are not among it."""
    fleet.refresh_from_db(fields=[account])
    return max(int(getattr(fleet, account)) - (people_at_sea(fleet) if account is Account.PEOPLE else 0), 0)


def add_loot(event: Event, fleet: Fleet, voyage: Voyage | None, loot: Sequence[ItemSpec]) -> list[Item]:
    row, name = (voyage.place, voyage.place_name) if voyage else (None, "")
    return ledger.make_items(event, fleet, loot, Origin.FOUND, found_row=row, found_place=name)


def _give(at: Occasion, effect: Effect) -> None:
    event = at.log(LOOTED, loot=[spec.name for spec in effect.specs], assets=effect.amount)
    ledger.change(event, at.fleet, Account.ASSETS, effect.amount)
    for item in add_loot(event, at.fleet, at.voyage, effect.specs):
        if effect.true_form:
            stored = asdict(effect.true_form)
            giver = None if at.is_scripted else at.master
            TrueForm.objects.create(campaign_id=item.campaign_id, item=item, stored_spec=stored, master=giver)


def _change_means(at: Occasion, effect: Effect) -> None:
    account = Account(effect.kind)
    if account is Account.ASSETS and effect.amount > 0:
        _give(at, effect)
    else:
        amount = max(effect.amount, -to_spare(at.fleet, account))
        ledger.change(at.log(MEANS_CHANGED, account=account, amount=amount), at.fleet, account, amount)


def _promise(at: Occasion, effect: Effect) -> None:
    """Promise something for the result. Outside play there is none to wait for, so DSP is paid at once."""
    if at.is_in_play:
        at.log(PROMISED, dsp=effect.amount, promise=effect.name)
    else:
        _change_means(at, effect)


def _check_promise(at: Occasion, effect: Effect) -> Effect:
    if effect.name and not at.is_in_play:
        raise Hindered(Hindrance.NOT_IN_PLAY)
    return effect


def _voyage_hit(at: Occasion, effect: Effect) -> Voyage:
    voyage = at.under_way if effect.kind is EffectKind.DAMAGE else rival_on_stage(at.under_way)
    if voyage is None:
        raise Hindered(Hindrance.NO_RIVAL)
    return voyage


def _check_damage(at: Occasion, effect: Effect) -> Effect:
    """Find the unit that is hit first. If it has gone by the time the damage falls, the damage falls on the rest."""
    voyage = _voyage_hit(at, effect)
    if not (effect.item_id or effect.name):
        return effect
    units = [slot for slot in slots_of(voyage.fleet, voyage.formation) if slot.is_unit]
    named = [slot for mention in mentions(effect.name, units) for slot in mention.meant]
    meant = [slot for slot in units if slot.item_id == effect.item_id] if effect.item_id else named
    if at.is_trial and len(meant) != 1:
        raise Hindered(Hindrance.SEVERAL, effect.name) if meant else Hindered(Hindrance.NOT_A_UNIT)
    return replace(effect, item_id=meant[0].item_id if meant else None)


def _damage(at: Occasion, effect: Effect) -> None:
    assert at.cause is not None
    voyage = _voyage_hit(at, effect)
    # A void tells a voyage's damages apart by their causes, so each after the first gets one of its own.
    cause = at.log(FURTHER_DAMAGE, is_posted=False) if voyage.damages.filter(cause=at.cause).exists() else at.cause
    deal_damage(at.turn, voyage, effect.dice, effect.item_id, cause)


EffectRule(EffectKind.GIVE, _give)
for _kind in MEANS:
    EffectRule(_kind, _change_means)
for _kind in (EffectKind.DSP, EffectKind.PROMISE):
    EffectRule(_kind, _promise, _check_promise)
for _kind in (EffectKind.DAMAGE, EffectKind.RIVAL_DAMAGE):
    EffectRule(_kind, _damage, _check_damage)
