from campaign.models import Member
from fleet.models import Item
from fleet.selectors.ledger import Page, ledger_page


def life_of(viewer: Member, item: Item, *, before: int | None = None) -> Page:
    """Its changes of hands and of condition, the latest first."""
    return ledger_page(viewer, item.history.select_related("fleet").order_by("-pk"), before=before)
