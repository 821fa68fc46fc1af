from importlib import import_module

from django.db import migrations

# Released sites stand between the two, so both stay, and their operations need no second copy.
_REPLACED = ["0001_initial", "0002_keep_folded_text_plain"]
_FIRST, _SECOND = (import_module(f"forum.migrations.{name}").Migration for name in _REPLACED)


class Migration(migrations.Migration):
    initial = True
    replaces = [("forum", name) for name in _REPLACED]
    dependencies = _FIRST.dependencies
    operations = [*_FIRST.operations, *_SECOND.operations]
