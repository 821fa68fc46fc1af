from django.db import migrations, models


class Migration(migrations.Migration):
    """Only the names in Python change. The table and its columns keep theirs."""

    dependencies = [("campaign", "0005_keep_sessions_signed_in"), ("forum", "0007_hold_readers")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("seed", "one_live_seed"),
                migrations.RenameModel("Cup", "SeedChain"),
                migrations.AlterModelTable("seedchain", "campaign_cup"),
                migrations.RenameField("seed", "cup", "seed_chain"),
                migrations.AlterField(
                    "seed",
                    "seed_chain",
                    models.ForeignKey("campaign.seedchain", models.PROTECT, db_column="cup_id", related_name="seeds"),
                ),
                migrations.AddConstraint(
                    "seed",
                    models.UniqueConstraint(
                        fields=["seed_chain"], condition=models.Q(revealed_at=None), name="one_live_seed"
                    ),
                ),
            ]
        )
    ]
