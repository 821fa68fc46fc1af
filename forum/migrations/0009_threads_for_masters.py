import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_keep_audiences_among_masters"),
        ("forum", "0008_name_seed_chains"),
    ]

    operations = [
        migrations.AddField(
            model_name="thread",
            name="audience",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.audience"
            ),
        ),
    ]
