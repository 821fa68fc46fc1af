from importlib import import_module

from django.db import migrations

# Released sites stand between the two, so both stay, and their operations need no second copy.
_REPLACED = ["0001_initial", "0002_notices_in_order"]
_FIRST, _SECOND = (import_module(f"notify.migrations.{name}").Migration for name in _REPLACED)


class Migration(migrations.Migration):
    initial = True
    replaces = [("notify", name) for name in _REPLACED]
    dependencies = _FIRST.dependencies
    operations = [*_FIRST.operations, *_SECOND.operations]
