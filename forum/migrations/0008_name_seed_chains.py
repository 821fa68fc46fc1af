from django.db import migrations, models


class Migration(migrations.Migration):
    """Only the name in Python changes. The column keeps its own."""

    dependencies = [("forum", "0007_hold_readers"), ("campaign", "0006_name_seed_chains")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("thread", "cup", "seed_chain"),
                migrations.AlterField(
                    "thread",
                    "seed_chain",
                    models.OneToOneField("campaign.seedchain", models.PROTECT, db_column="cup_id", related_name="+"),
                ),
            ]
        )
    ]
