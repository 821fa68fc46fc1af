"""Long catalogues and large fleets, made quickly."""

from dataclasses import asdict

from fleet.models import CatalogEntry, Item, Origin, Whereabouts
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind


def stock(world, numbers):
    """Add a ship for each number. It costs 5, and is called ガレー0007号 or the like."""
    specs = (ItemSpec(f"ガレー{number:04}号", Kind.SHIP, 5, wit=1) for number in numbers)
    CatalogEntry.objects.bulk_create(
        CatalogEntry(campaign_id=world.campaign_id, **CatalogEntry.columns_for(spec)) for spec in specs
    )


def enlarge(world, fleet, numbers):
    """Add two gunboats, a sight and a sailor for each number, without the ledger."""
    held = {"campaign_id": world.campaign_id, "fleet": fleet, "whereabouts": Whereabouts.FLEET, "origin": Origin.BOUGHT}
    specs = [(asdict(world.entry(name).spec), first) for name, first in _KIT]
    Item.objects.bulk_create(Item(**held, **spec, number=first + each) for each in numbers for spec, first in specs)


_KIT = (("砲艇", 100), ("砲艇", 500), ("照準器", 100), ("水兵", 100))
