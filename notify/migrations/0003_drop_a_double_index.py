import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_name_seed_chains"),
        ("notify", "0002_notices_in_order"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="member",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
            ),
        ),
    ]
