from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind
from rules.voyage.terms import Category
from rules.wording import counted


def _price_die(data: EventData) -> str:
    sentence = _("%(category)s sell high today, at %(percent)s%% of their price.")
    return sentence % {"category": Category(data["category"]).label, "percent": data["percent"]}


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


PRICE_DIE_ROLLED = EventKind("market.price_die_rolled", _price_die, "cards/price_die.html")
SOLD = EventKind("market.sold", _sold)
LOT_BOUGHT = EventKind("market.lot_bought", _lot_bought)
SHOPPED = EventKind("market.shopped", _shopped)
RECRUITED = EventKind("market.recruited", gettext_noop("Recruited %(count)s people for %(total)s."))
REPAIRED = EventKind("market.repaired", _repaired)
