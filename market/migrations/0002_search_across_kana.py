from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from rules.text import fold_loosely


def fold_again(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """The bazaar's search now matches across kana and variant kanji."""
    lots = apps.get_model("market", "Lot").objects
    for pk, text in list(lots.values_list("pk", "search_text")):
        if (loose := fold_loosely(text)) != text:
            lots.filter(pk=pk).update(search_text=loose)


class Migration(migrations.Migration):
    dependencies = [("market", "0001_initial")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
