"""Every guest is a person of the atlas, and every reference page is a page of it."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from fleet.models import Guest
from forum.kinds import REFERENCE
from forum.models import Thread
from rules.world.atlas import EntryKind
from world.atlas import require_atlas_room
from world.models import AtlasEntry


def _new_entry(kind: EntryKind, campaign_id: int, *, is_limited: bool) -> AtlasEntry:
    """The atlas's limit holds for a new guest or page, and not for one that comes from an archive."""
    if is_limited:
        require_atlas_room(campaign_id)
    return AtlasEntry(kind=kind)


def _follow(entry: AtlasEntry, name: str, **values: Any) -> None:
    if entry.pk and name != entry.name:
        entry.former_names = "\n".join(dict.fromkeys(entry.names))
    for column, value in {"name": name, **values}.items():
        setattr(entry, column, value)
    entry.save()


@receiver(post_save, sender=Guest)
def follow_guest(
    instance: Guest, update_fields: frozenset[str] | None = None, *, created: bool = False, **_others: Any
) -> None:
    """Keep a guest's entry in step with it. A person who is only now coming aboard brings an entry of their own."""
    if update_fields is None or update_fields & {"name", "profile", "master"}:
        entry = getattr(instance, "atlas_entry", None)
        entry = entry or _new_entry(EntryKind.PERSON, instance.campaign_id, is_limited=created)
        values = {"campaign_id": instance.campaign_id, "text": instance.profile, "keeper_id": instance.master_id}
        _follow(entry, instance.name, guest=instance, **values)


@receiver(post_save, sender=Thread)
def follow_reference_page(
    instance: Thread, update_fields: frozenset[str] | None = None, *, created: bool = False, **_others: Any
) -> None:
    if instance.kind == REFERENCE.name and (update_fields is None or "title" in update_fields):
        entry = getattr(instance, "atlas_entry", None)
        entry = entry or _new_entry(EntryKind.PAGE, instance.campaign_id, is_limited=created)
        _follow(entry, instance.title, campaign_id=instance.campaign_id, thread=instance)


def add_missing_entries(campaign_id: int) -> None:
    """Give entries to the guests and the reference pages of an archive from before the atlas."""
    for guest in Guest.objects.filter(campaign=campaign_id, atlas_entry=None):
        follow_guest(guest)
    for thread in Thread.objects.filter(campaign=campaign_id, kind=REFERENCE.name, atlas_entry=None):
        follow_reference_page(thread)
