import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("fleet", "0001_initial"),
        ("forum", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Action",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=32)),
                ("text", models.TextField()),
                ("line", models.PositiveIntegerField(null=True)),
                ("state", models.CharField(default="waiting", max_length=32)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="actions", to="forum.post"
                    ),
                ),
                (
                    "settled_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stored_terms", models.JSONField()),
                ("state", models.CharField(default="proposed", max_length=32)),
                ("rounds", models.PositiveIntegerField(default=0)),
                (
                    "awarded",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "challenger",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.fleet"),
                ),
                (
                    "opponent",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.fleet"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Voyage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("title", models.TextField(blank=True)),
                ("main_action", models.CharField(max_length=32)),
                ("settings", models.JSONField()),
                ("phase", models.CharField(default="stage", max_length=32)),
                ("version", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("time", models.PositiveSmallIntegerField(null=True)),
                ("place_name", models.TextField(blank=True)),
                ("chart_shift", models.IntegerField(default=0)),
                ("engaged", models.BooleanField(default=False)),
                ("retreat_contested", models.BooleanField(default=False)),
                ("retreat_cleared", models.BooleanField(default=False)),
                ("ruling_count", models.PositiveIntegerField(default=0)),
                ("ending", models.CharField(max_length=32, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "closed",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="voyages", to="fleet.fleet"
                    ),
                ),
                (
                    "formation",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.formation"
                    ),
                ),
                (
                    "master",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.member"
                    ),
                ),
                (
                    "opened",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "retreat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="logbook.action"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="voyages",
                        to="logbook.scene",
                    ),
                ),
                (
                    "thread",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="voyages", to="forum.thread"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SealedEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("stored_picked", models.JSONField(default=list)),
                (
                    "stand_in",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.member"
                    ),
                ),
                (
                    "voyage",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="logbook.voyage"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stored_formula", models.JSONField()),
                ("stored_tiers", models.JSONField()),
                ("rider_gear", models.BooleanField(default=False)),
                ("modifier", models.BigIntegerField(default=0)),
                ("compulsory", models.BooleanField(default=False)),
                ("for_retreat", models.BooleanField(default=False)),
                ("state", models.CharField(default="open", max_length=32)),
                ("target", models.PositiveIntegerField(null=True)),
                ("submitted", models.BigIntegerField(null=True)),
                ("face", models.PositiveIntegerField(null=True)),
                (
                    "attacked",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.item"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "settled_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "voyage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="offers", to="logbook.voyage"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Damage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("amount", models.PositiveBigIntegerField(null=True)),
                ("state", models.CharField(max_length=32)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "dropped_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "hit",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.item"
                    ),
                ),
                (
                    "voyage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="damages", to="logbook.voyage"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="action",
            name="voyage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="actions", to="logbook.voyage"
            ),
        ),
        migrations.CreateModel(
            name="VoyageNotes",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "voyage",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="logbook.voyage"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedOffer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("stored_pattern", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "master",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.member",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("master", "name"), name="one_saved_offer_per_name")],
            },
        ),
        migrations.AddConstraint(
            model_name="voyage",
            constraint=models.UniqueConstraint(fields=("fleet", "number"), name="one_voyage_per_number"),
        ),
        migrations.AddConstraint(
            model_name="voyage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("phase", "closed"), _negated=True), fields=("fleet",), name="one_open_voyage"
            ),
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(fields=["voyage", "state"], name="actions_by_state"),
        ),
    ]
