from typing import Any

from django.db import migrations


def await_empty_tables(apps: Any, schema_editor: Any) -> None:
    """A table at which no player had sat down waited for no one."""
    waiting = apps.get_model("campaign", "Waiting").objects.using(schema_editor.connection.alias)
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    for table in tables.filter(phase="gathering").select_related("thread"):
        row = {"campaign_id": table.campaign_id, "subject_id": table.pk, "title": table.thread.title}
        waiting.get_or_create(topic=f"table:{table.pk}", kind="table_start", defaults=row)


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_sheet_changes")]

    operations = [migrations.RunPython(await_empty_tables, migrations.RunPython.noop)]
