from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, WaitKind
from rules.wording import counted

_CARD = "market/trade_card.html"


def goods(data: EventData, side: str) -> str:
    assets = data[f"{side}_assets"]
    payment = [_("%(amount)s in assets") % {"amount": assets}] if assets else []
    return counted([*data[side], *payment]) or _("nothing")


def _with_goods(sentence: str) -> Callable[[EventData], str]:
    return lambda data: _(sentence) % {**data, "give": goods(data, "give"), "ask": goods(data, "ask")}


_OFFERED = gettext_noop("%(fleet)s offered %(other)s a trade: %(give)s for %(ask)s.")
_COUNTERED = gettext_noop("%(fleet)s offered %(other)s new terms: %(give)s for %(ask)s.")
_DONE = gettext_noop("%(fleet)s traded with %(other)s: it gave %(give)s and received %(ask)s.")

OFFERED = EventKind("trade.offered", _with_goods(_OFFERED), _CARD)
COUNTERED = EventKind("trade.countered", _with_goods(_COUNTERED), _CARD)
ACCEPTED = EventKind("trade.accepted", gettext_noop("%(fleet)s accepted the terms of %(other)s."), _CARD)
DONE = EventKind("trade.done", _with_goods(_DONE), _CARD)
DECLINED = EventKind("trade.declined", gettext_noop("%(fleet)s declined the trade with %(other)s."), _CARD)
WITHDRAWN = EventKind("trade.withdrawn", gettext_noop("%(fleet)s withdrew from the trade with %(other)s."), _CARD)
# The same news, in the log of the fleet that is left.
CALLED_OFF = EventKind("trade.called_off", gettext_noop("%(other)s called off the trade with %(fleet)s."), _CARD)
REJECTED = EventKind(
    "trade.rejected", gettext_noop("The Master rejected the trade between %(fleet)s and %(other)s."), _CARD
)
LAPSED = EventKind("trade.lapsed", gettext_noop("The trade with %(other)s lapsed at that fleet's game over."), _CARD)

TO_ANSWER = WaitKind("trade_answer", gettext_noop("A trade to answer"), "trade")
TO_APPROVE = WaitKind("trade_approval", gettext_noop("A trade to approve"), "trade")
