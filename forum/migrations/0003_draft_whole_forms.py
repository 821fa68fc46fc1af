from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("forum", "0002_keep_folded_text_plain")]

    operations = [
        migrations.AddField("draft", "revision", models.PositiveIntegerField(default=0)),
        migrations.AddField("draft", "fields", models.JSONField(null=True)),
        migrations.AddField("draft", "files", models.JSONField(default=dict)),
        migrations.AddField("draft", "key", models.CharField(blank=True, max_length=64)),
        migrations.AddField("draft", "basis", models.CharField(blank=True, max_length=64)),
    ]
