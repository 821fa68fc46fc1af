from campaign.models import Member
from fleet.models import Account, Item
from fleet.selectors.ledger import Page, ledger_page


def life_of(viewer: Member, item: Item, *, before: int | None = None) -> Page:
    """Its changes of hands and of condition, the latest first."""
    steps = item.history.exclude(account=Account.ASSETS)
    return ledger_page(viewer, steps.select_related("fleet").order_by("-pk"), before=before)
