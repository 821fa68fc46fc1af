from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EVENTS
from fleet.models import Account
from rules.i18n import Term


class Obstacle(Term):
    """Where a void stops. `what` is the thing that stays, and `fleet` the fleet concerned."""

    BUILT_ON = "built_on", gettext_noop("%(fleet)s has since come by %(what)s, so it stays as it is.")
    AT_SEA = "at_sea", gettext_noop("%(fleet)s is at sea with %(what)s, so it stays.")
    SPENT = "spent", gettext_noop("%(fleet)s no longer has all of it: %(what)s falls short by %(amount)s.")
    MOVED_ON = "moved_on", gettext_noop("%(fleet)s has moved on since, so this part of its story stands.")
    OPEN_BUSINESS = "open_business", gettext_noop("%(fleet)s has a trade or a scene to settle first.")
    NEW_FLEET = "new_fleet", gettext_noop("The player of %(fleet)s has founded another fleet since.")
    OTHER_SIDE = "other_side", gettext_noop("%(fleet)s has left the stage since, and is not called back.")
    BARTERED = "bartered", gettext_noop("%(fleet)s keeps what it got for %(what)s in a trade.")
    GONE = "gone", gettext_noop("%(fleet)s has used up or lost %(what)s, so it cannot be taken back.")
    PROMISE_KEPT = "promise_kept", gettext_noop("%(fleet)s keeps whatever its result gave for “%(what)s”.")
    STANDS = "stands", gettext_noop("This cannot be undone, so it stays: %(what)s")


@dataclass
class Stop(Exception):
    """`amount` is the price or the shortfall, which a Master may want to make good."""

    obstacle: Obstacle
    fleet_id: int
    fleet: str
    what: str = ""
    amount: int = 0
    # The item, while that fleet has it.
    item_id: int | None = None
    # The account that falls short. If `whole`, it was one side of an exchange, and none of it was taken.
    account: Account | None = None
    whole: bool = False
    # The fleet that passed the item on, and had to give its price back.
    seller: str = field(default="", compare=False)
    # The `kind` and `data` of an event that cannot be undone.
    event: dict[str, Any] = field(default_factory=dict)

    @property
    def is_shortfall(self) -> bool:
        return self.obstacle is Obstacle.SPENT and not self.whole

    @property
    def is_bought_back(self) -> bool:
        """Whether making it good takes the item from the fleet, for its price."""
        return bool(self.item_id) and self.obstacle not in (Obstacle.AT_SEA, Obstacle.BARTERED)

    @property
    def sentence(self) -> str:
        words = vars(self) | {"what": self._what}
        if self.whole:
            return _("%(fleet)s is %(amount)s short of the %(what)s to give back, so that exchange stays.") % words
        if self.seller and not self.item_id:
            return _("%(fleet)s bought %(what)s, and that purchase stands. %(seller)s gives back the price.") % words
        if self.seller:
            return _("%(fleet)s has paid for %(what)s, and keeps it. %(seller)s gives back the price.") % words
        return self.obstacle.label % words

    @property
    def _what(self) -> str:
        if self.obstacle is Obstacle.STANDS:
            return EVENTS[self.event["kind"]].describe(self.event["data"]) if self.event else _("It is a secret.")
        return self.account.short if self.account else self.what

    @property
    def suggestion(self) -> dict[str, Any]:
        """The adjustment that makes it good: an item is bought back, or paid for by the fleet that gained by it."""
        if self.obstacle in (Obstacle.AT_SEA, Obstacle.BARTERED):
            return {"assets": -self.amount}
        if self.is_shortfall and self.account:
            return {self.account.value: -self.amount}
        return {"assets": self.amount, "take": [self.item_id]} if self.is_bought_back else {}
