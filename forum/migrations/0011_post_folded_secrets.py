from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("forum", "0010_draft_effects_as_lines")]

    operations = [migrations.AddField("post", "folded_secrets", models.TextField(null=True))]
