from django.db.models import QuerySet

from campaign.models import Event, Member
from campaign.selectors.lens import private_to
from campaign.selectors.people import members
from campaign.selectors.visibility import events
from fleet.events.catalog import CATALOG_CHANGES, IMPORTED
from fleet.models import CatalogEntry
from fleet.models.uploads import CatalogUpload
from fleet.selectors.fleets import catalog, fleets, rules_on
from rules.names import loose_name
from rules.voyage.moves import Phase
from rules.voyage.terms import Kind


def search_catalog(
    viewer: Member, words: str = "", *, kind: Kind | None = None, purchasable: bool | None = None
) -> list[CatalogEntry]:
    """Entries with every word in their name, description or traits, by kind in the book's order."""
    filters = {name: value for name, value in {"kind": kind, "purchasable": purchasable}.items() if value is not None}
    entries = list(catalog(viewer).filter(**filters))
    if keys := [loose_name(word) for word in words.split()]:
        texts = (loose_name("/".join([each.name, each.description, *each.spec.traits])) for each in entries)
        entries = [entry for entry, text in zip(entries, texts, strict=True) if all(key in text for key in keys)]
    return sorted(entries, key=lambda entry: list(Kind).index(entry.kind))


def catalog_history(viewer: Member) -> QuerySet[Event]:
    """Newest first."""
    kinds = [kind.name for kind in CATALOG_CHANGES]
    return events(viewer).filter(kind__in=kinds).select_related("actor__user", "void").reverse()


def catalog_imports(viewer: Member) -> QuerySet[Event]:
    return events(viewer).filter(kind=IMPORTED.name)


def is_voidable(event: Event) -> bool:
    """An import that stands. Those of release 0.2 and before did not record the entries as they were."""
    return event.kind == IMPORTED.name and "before" in event.data and not hasattr(event, "void")


def uploads(viewer: Member) -> QuerySet[CatalogUpload]:
    return CatalogUpload.objects.filter(private_to(viewer, "member"))


def members_without_fleet(viewer: Member) -> QuerySet[Member]:
    """Those whose opening balances the viewer may enter."""
    in_play = fleets(viewer).filter(flagship__isnull=False).exclude(phase=Phase.ENDED)
    waiting = members(viewer).exclude(pk__in=in_play.values("player")).order_by("is_master", "pk")
    return waiting if rules_on(viewer, is_party=True) else waiting.exclude(pk=viewer.pk)
