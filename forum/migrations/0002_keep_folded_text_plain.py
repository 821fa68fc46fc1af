from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_plain(_apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A search reads `folded` of every post, and unpacking it took two thirds of the time.

    With this storage, PostgreSQL moves a post's other texts out of its row before it compresses this one.
    """
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE forum_post ALTER COLUMN folded SET STORAGE MAIN")
        editor.execute("UPDATE forum_post SET folded = folded || '' WHERE pg_column_compression(folded) IS NOT NULL")


class Migration(migrations.Migration):
    dependencies = [("forum", "0001_initial")]

    operations = [migrations.RunPython(keep_plain, migrations.RunPython.noop)]
