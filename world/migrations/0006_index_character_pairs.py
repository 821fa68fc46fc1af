from django.db import migrations

from forum.search_index import SearchIndex

INDEX = SearchIndex("world_atlasentry", ("folded", "folded_masters_text"))


class Migration(migrations.Migration):
    dependencies = [("world", "0005_keep_former_details")]

    operations = [migrations.RunPython(INDEX.create, INDEX.drop)]
