from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from forum.searching import index_posts
from rules.text import fold_loosely


def fold_again(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Search now matches across kana and variant kanji, and reads a post's facts and images too."""
    index_posts(apps.get_model("forum", "Post").objects.all(), apps.get_model("forum", "Attachment").objects.all())
    for model_name, column in (("Secret", "folded"), ("Thread", "folded_title")):
        rows = apps.get_model("forum", model_name).objects
        for pk, folded in list(rows.values_list("pk", column)):
            if (loose := fold_loosely(folded)) != folded:
                rows.filter(pk=pk).update(**{column: loose})


class Migration(migrations.Migration):
    dependencies = [("forum", "0005_remove_draft_choices")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
