from django.db import migrations

from forum.search_index import SearchIndex

INDEXES = [SearchIndex("forum_post", ("folded", "folded_secrets")), SearchIndex("forum_thread", ("folded_title",))]


class Migration(migrations.Migration):
    dependencies = [("forum", "0012_fill_folded_secrets")]

    operations = [migrations.RunPython(index.create, index.drop) for index in INDEXES]
