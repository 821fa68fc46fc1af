from dataclasses import dataclass

from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_noop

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

    @property
    def sentence(self) -> str:
        return self.obstacle.label % vars(self)

    @property
    def compensation_url(self) -> str:
        """An adjustment, filled in: an item is bought back from whoever has it, or paid for by a fleet at sea."""
        suggested: dict[str, int] = {}
        if self.item_id and self.obstacle is Obstacle.AT_SEA:
            suggested = {"assets": -self.amount}
        elif self.item_id:
            suggested = {"assets": self.amount, "take": self.item_id}
        return f"{reverse('adjust', args=[self.fleet_id])}?{urlencode(suggested)}".rstrip("?")
