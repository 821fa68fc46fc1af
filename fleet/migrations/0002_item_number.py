from collections import defaultdict
from typing import Any

from django.db import migrations, models


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    items = apps.get_model("fleet", "Item").objects.using(schema_editor.connection.alias)
    alike = defaultdict(list)
    for pk, fleet_id, name in items.exclude(fleet=None).order_by("pk").values_list("pk", "fleet", "name"):
        alike[fleet_id, name].append(pk)
    for ids in alike.values():
        for number, pk in enumerate(ids if len(ids) > 1 else (), 1):
            items.filter(pk=pk).update(number=number)


class Migration(migrations.Migration):
    dependencies = [("fleet", "0001_initial")]

    operations = [
        migrations.AddField(model_name="item", name="number", field=models.PositiveIntegerField(default=0)),
        migrations.RunPython(number_namesakes, migrations.RunPython.noop),
    ]
