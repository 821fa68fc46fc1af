from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notify", "0001_initial")]

    operations = [
        migrations.AddIndex(model_name="notice", index=models.Index(fields=["member", "id"], name="notices_in_order")),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(condition=models.Q(seen_at=None), fields=["member", "id"], name="unseen_notices"),
        ),
    ]
