from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from fleet.catalog_index import search_columns
from rules.stored import restore
from rules.voyage.items import ALL_COLUMNS, ItemSpec


def fill(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """The catalogue is now searched by the database."""
    entries = apps.get_model("fleet", "CatalogEntry").objects
    rows: list[Any] = list(entries.values())
    for row in rows:
        spec = restore(ItemSpec, {name: row[name] for name in ALL_COLUMNS if name in row})
        entries.filter(pk=row["id"]).update(**search_columns(spec))


class Migration(migrations.Migration):
    dependencies = [("fleet", "0007_add_catalog_search")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
