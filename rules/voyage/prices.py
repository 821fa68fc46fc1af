"""What things cost and fetch."""

from collections.abc import Sequence, Set

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_amount
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Category

PRICE_DIE = "1D9"
MOST_ITEMS_AT_ONCE = 200


def category_for(face: int) -> Category:
    return list(Category)[face - 1]


def half_rounded_up(price: int) -> int:
    return (price + 1) // 2


def repair_cost(item: ItemSpec) -> int:
    return half_rounded_up(item.price)


def sale_price(item: ItemSpec, *, in_demand: Category | None, first_hand: bool, house: HouseRules) -> int:
    """Return what an item sells for. Only a `first_hand` find, which its finder has always held, earns the premium."""
    if item.purchasable:
        return half_rounded_up(item.price)
    if first_hand and item.category is not None and item.category == in_demand:
        return -(-item.price * house.premium_percent // 100)
    return item.price


def goes_to_bazaar(item: ItemSpec) -> bool:
    """Whether a sold item goes to the bazaar. An item that the catalogue sells leaves the game instead."""
    return not item.purchasable


def recruit_cost(count: int, house: HouseRules) -> int:
    return checked_amount(count, least=1) * house.recruit_price


def repair_problems(chosen: Set[int], wrecks: Set[int]) -> list[Refusal]:
    """Return a problem if any of the `chosen` item ids is not among the `wrecks`."""
    return [] if chosen <= wrecks else [Refusal("not_disabled", _("Only this fleet's disabled units can be repaired."))]


def require_transferable(item: ItemSpec, *, disabled: bool, is_flagship: bool) -> None:
    if is_flagship:
        raise Refusal("flagship_not_for_sale", _("The flagship cannot be sold or traded."))
    if disabled:
        raise Refusal("wreck_not_for_sale", _("%(item)s is disabled, and cannot be sold or traded."), item=item.name)


def order_cost(order: Sequence[tuple[ItemSpec, int]]) -> int:
    for item, count in order:
        if not item.purchasable:
            raise Refusal("not_purchasable", _("%(item)s can only be found, not bought."), item=item.name)
        if count < 1:
            raise Refusal("bad_count", _("Give a number of 1 or more."))
    require_item_limit(sum(count for _item, count in order))
    return sum(item.price * count for item, count in order)


def require_as_quoted(cost: int, quoted: int | None) -> None:
    """Refuse a purchase whose cost is not what the buyer was shown. A `quoted` of None accepts any cost."""
    if quoted not in (None, cost):
        message = _("Prices or stock changed. This now costs %(cost)s, not %(quoted)s; check it and send it again.")
        raise Refusal("price_changed", message, cost=cost, quoted=quoted)


def require_item_limit(count: int) -> None:
    if count > MOST_ITEMS_AT_ONCE:
        raise Refusal("too_many_items", _("At most %(limit)s items at a time."), limit=MOST_ITEMS_AT_ONCE)


def require_assets(cost: int, assets: int) -> None:
    if cost > assets:
        raise Refusal(
            "not_enough_assets",
            _("That costs %(cost)s, and the fleet's assets are %(assets)s."),
            cost=cost,
            assets=assets,
        )


def bazaar_opens(rulings: int) -> bool:
    """Whether a voyage gets the bazaar and the price die. It needs a ruling, so empty voyages cannot farm them."""
    return rulings > 0
