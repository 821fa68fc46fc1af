from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from forum.searching import index_secrets


def fill(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    index_secrets(apps.get_model("forum", "Post").objects.all(), apps.get_model("forum", "Secret").objects.all())


class Migration(migrations.Migration):
    dependencies = [("forum", "0011_post_folded_secrets")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
