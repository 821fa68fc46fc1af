from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo, WaitKind
from rules.voyage.terms import Category
from rules.wording import counted


def _price_die(data: EventData) -> str:
    sentence = _(
        "At this voyage's market, %(category)s sell at %(percent)s%% of their price, "
        "but only those that %(fleet)s found itself."
    )
    return sentence % {**data, "category": Category(data["category"]).label}


def _sold(data: EventData) -> str:
    return _("Sold %(items)s for %(total)s.") % {"items": counted(data["items"]), "total": data["total"]}


def _shopped(data: EventData) -> str:
    return _("Bought %(items)s for %(total)s.") % {"items": counted(data["items"]), "total": data["total"]}


def _lot_bought(data: EventData) -> str:
    sentence = _("Bought %(items)s from the World Bazaar for %(total)s.")
    return sentence % {"items": counted(data["items"]), "total": data["total"]}


def _repaired(data: EventData) -> str:
    repaired = _("Repaired %(items)s for %(total)s.") % {"items": counted(data["repaired"]), "total": data["total"]}
    scrapped = _("Scrapped %(items)s.") % {"items": counted(data["scrapped"])}
    return " ".join([repaired] * bool(data["repaired"]) + [scrapped] * bool(data["scrapped"]))


PRICE_DIE_ROLLED = EventKind("market.price_die_rolled", _price_die, "cards/price_die.html", undo=Undo.REVERSED)
SOLD = EventKind("market.sold", _sold, undo=Undo.REVERSED)
LOT_BOUGHT = EventKind("market.lot_bought", _lot_bought, undo=Undo.REVERSED)
SHOPPED = EventKind("market.shopped", _shopped, undo=Undo.REVERSED)
RECRUITED = EventKind("market.recruited", gettext_noop("Recruited %(count)s people for %(total)s."), undo=Undo.REVERSED)
REPAIRED = EventKind("market.repaired", _repaired, undo=Undo.REVERSED)

_TRADE_CARD = "market/trade_card.html"


def goods(data: EventData, side: str) -> str:
    assets = data[f"{side}_assets"]
    payment = [_("%(amount)s in assets") % {"amount": assets}] if assets else []
    return counted([*data[side], *payment]) or _("nothing")


def _with_goods(sentence: str) -> Callable[[EventData], str]:
    return lambda data: _(sentence) % {**data, "give": goods(data, "give"), "ask": goods(data, "ask")}


_OFFERED = gettext_noop("%(fleet)s offered %(other)s a trade: %(give)s for %(ask)s.")
_COUNTERED = gettext_noop("%(fleet)s offered %(other)s new terms: %(give)s for %(ask)s.")
_DONE = gettext_noop("%(fleet)s traded with %(other)s: it gave %(give)s and received %(ask)s.")

OFFERED = EventKind("trade.offered", _with_goods(_OFFERED), _TRADE_CARD, undo=Undo.STANDS)
COUNTERED = EventKind("trade.countered", _with_goods(_COUNTERED), _TRADE_CARD, undo=Undo.STANDS)
ACCEPTED = EventKind(
    "trade.accepted", gettext_noop("%(fleet)s accepted the terms of %(other)s."), _TRADE_CARD, undo=Undo.STANDS
)
DONE = EventKind("trade.done", _with_goods(_DONE), _TRADE_CARD, undo=Undo.REVERSED)
DECLINED = EventKind(
    "trade.declined", gettext_noop("%(fleet)s declined the trade with %(other)s."), _TRADE_CARD, undo=Undo.STANDS
)
WITHDRAWN = EventKind(
    "trade.withdrawn", gettext_noop("%(fleet)s withdrew from the trade with %(other)s."), _TRADE_CARD, undo=Undo.STANDS
)
# The same news, in the log of the fleet that is left.
CALLED_OFF = EventKind(
    "trade.called_off", gettext_noop("%(other)s called off the trade with %(fleet)s."), _TRADE_CARD, undo=Undo.STANDS
)
REJECTED = EventKind(
    "trade.rejected",
    gettext_noop("The Master rejected the trade between %(fleet)s and %(other)s."),
    _TRADE_CARD,
    undo=Undo.REVERSED,
)
LAPSED = EventKind(
    "trade.lapsed",
    gettext_noop("The trade with %(other)s lapsed at that fleet's game over."),
    _TRADE_CARD,
    undo=Undo.STANDS,
)

TO_ANSWER = WaitKind("trade_answer", gettext_noop("A trade to answer"), "trade")
TO_APPROVE = WaitKind("trade_approval", gettext_noop("A trade to approve"), "trade")
