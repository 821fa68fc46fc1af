from typing import Any

from django.db import migrations

from rules.text import fold_loosely


def add_entries(apps: Any, _schema_editor: Any) -> None:
    """Make an entry of every guest and every reference page."""
    entry = apps.get_model("world", "AtlasEntry")
    people = [
        entry(
            campaign_id=each.campaign_id,
            kind="person",
            name=each.name,
            text=each.profile,
            guest=each,
            keeper_id=each.master_id,
        )
        for each in apps.get_model("fleet", "Guest").objects.order_by("pk")
    ]
    pages = [
        entry(campaign_id=each.campaign_id, kind="page", name=each.title, thread=each)
        for each in apps.get_model("forum", "Thread").objects.filter(kind="reference").order_by("pk")
    ]
    for each in (*people, *pages):
        each.folded = fold_loosely(f"{each.name}\n{each.text}")
    entry.objects.bulk_create([*people, *pages], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("world", "0001_initial")]

    operations = [migrations.RunPython(add_entries, migrations.RunPython.noop)]
