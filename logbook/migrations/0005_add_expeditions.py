import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_keep_audiences_among_masters"),
        ("logbook", "0004_add_places_and_battles"),
        ("world", "0003_add_expeditions"),
    ]

    operations = [
        migrations.AddField(
            model_name="voyage",
            name="expedition",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="world.preparedexpedition"
            ),
        ),
        migrations.AddField(
            model_name="voyage",
            name="narrator",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.member"
            ),
        ),
        migrations.AddField(
            model_name="voyage",
            name="script",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="world.script"
            ),
        ),
        migrations.CreateModel(
            name="Waypoint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("step", models.TextField()),
                ("label", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "offer",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="logbook.offer"
                    ),
                ),
                (
                    "voyage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="waypoints", to="logbook.voyage"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
