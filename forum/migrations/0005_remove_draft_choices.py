from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("forum", "0004_fill_draft_fields")]

    operations = [migrations.RemoveField("draft", "choices")]
