from collections.abc import Iterator

from campaign.models import Campaign
from fleet.models import Item, Whereabouts
from market.models import Lot


def audit_lots(campaign: Campaign) -> Iterator[str]:
    shelved = set(Item.objects.filter(campaign=campaign, whereabouts=Whereabouts.BAZAAR).values_list("pk", flat=True))
    listed = set(Lot.objects.filter(campaign=campaign, taken=None).values_list("item", flat=True))
    for item_id in sorted(shelved ^ listed):
        yield f"the bazaar's lots and the ledger disagree about item {item_id}"
