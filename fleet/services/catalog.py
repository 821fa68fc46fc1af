from dataclasses import asdict

from campaign.writing import Turn
from fleet.models import CatalogEntry
from fleet.starter import starter_catalog


def stock_starter_catalog(turn: Turn) -> None:
    specs = starter_catalog(turn.campaign.language)
    CatalogEntry.objects.bulk_create(CatalogEntry(campaign=turn.campaign, **asdict(spec)) for spec in specs)
