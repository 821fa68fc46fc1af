import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("forum", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CatalogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("kind", models.CharField(max_length=32)),
                ("price", models.PositiveIntegerField()),
                ("purchasable", models.BooleanField(default=True)),
                ("crew", models.PositiveIntegerField(default=0)),
                ("slots", models.PositiveIntegerField(default=0)),
                ("power", models.IntegerField(default=0)),
                ("arms", models.IntegerField(default=0)),
                ("culture", models.IntegerField(default=0)),
                ("wit", models.IntegerField(default=0)),
                ("craft", models.IntegerField(default=0)),
                ("intel", models.IntegerField(default=0)),
                ("category", models.CharField(max_length=32, null=True)),
                ("description", models.TextField(blank=True)),
                ("only_for", models.CharField(max_length=32, null=True)),
                ("chart_shift", models.IntegerField(default=0)),
                ("chart_place", models.PositiveSmallIntegerField(null=True)),
                ("reusable", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CatalogUpload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file_name", models.TextField()),
                ("stored_specs", models.JSONField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fleet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("phase", models.CharField(default="founding", max_length=32)),
                ("application", models.JSONField(default=dict)),
                ("flagship_class", models.CharField(max_length=32)),
                ("assets", models.PositiveBigIntegerField(default=0)),
                ("people", models.PositiveBigIntegerField(default=0)),
                ("dsp", models.PositiveBigIntegerField(default=0)),
                ("fuel", models.PositiveBigIntegerField(default=0)),
                ("arms", models.PositiveBigIntegerField(default=0)),
                ("culture", models.PositiveBigIntegerField(default=0)),
                ("wit", models.PositiveBigIntegerField(default=0)),
                ("craft", models.PositiveBigIntegerField(default=0)),
                ("intel", models.PositiveBigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.member"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.member"
                    ),
                ),
                (
                    "port_thread",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="forum.thread"
                    ),
                ),
                (
                    "voyage_thread",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="forum.thread"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "picture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.picture"
                    ),
                ),
                (
                    "fleet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.fleet"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FleetEnding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                    "fleet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="ending", to="fleet.fleet"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Formation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("headcount", models.PositiveBigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="formations", to="fleet.fleet"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("profile", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "death",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "introduced",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "master",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.member"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="GuestNotes",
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
                    "guest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.guest"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GuestStay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "arrived",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "confirmed",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="guest_stays", to="fleet.fleet"
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="stays", to="fleet.guest"
                    ),
                ),
                (
                    "left",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "questioned",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="guest",
            name="stay",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.gueststay"
            ),
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("kind", models.CharField(max_length=32)),
                ("price", models.PositiveIntegerField()),
                ("purchasable", models.BooleanField(default=True)),
                ("crew", models.PositiveIntegerField(default=0)),
                ("slots", models.PositiveIntegerField(default=0)),
                ("power", models.IntegerField(default=0)),
                ("arms", models.IntegerField(default=0)),
                ("culture", models.IntegerField(default=0)),
                ("wit", models.IntegerField(default=0)),
                ("craft", models.IntegerField(default=0)),
                ("intel", models.IntegerField(default=0)),
                ("category", models.CharField(max_length=32, null=True)),
                ("description", models.TextField(blank=True)),
                ("only_for", models.CharField(max_length=32, null=True)),
                ("chart_shift", models.IntegerField(default=0)),
                ("chart_place", models.PositiveSmallIntegerField(null=True)),
                ("reusable", models.BooleanField(default=False)),
                ("whereabouts", models.CharField(default="gone", max_length=32)),
                ("disabled", models.BooleanField(default=False)),
                ("times_received", models.PositiveIntegerField(default=0)),
                ("origin", models.CharField(max_length=32)),
                ("found_row", models.PositiveSmallIntegerField(null=True)),
                ("found_place", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="items", to="fleet.fleet"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FormationSlot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("crew", models.PositiveIntegerField(default=0)),
                ("disabled", models.BooleanField(default=False)),
                ("lost", models.BooleanField(default=False)),
                (
                    "formation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="slots",
                        to="fleet.formation",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.item"),
                ),
                (
                    "parent_item",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.item"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="fleet",
            name="flagship",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.item"
            ),
        ),
        migrations.CreateModel(
            name="Leader",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("generation", models.PositiveIntegerField(default=1)),
                ("name", models.CharField(max_length=60)),
                ("profile", models.TextField(blank=True)),
                (
                    "death",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="leaders", to="fleet.fleet"
                    ),
                ),
            ],
            options={
                "ordering": ["generation"],
            },
        ),
        migrations.AddField(
            model_name="fleet",
            name="leader",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.leader"
            ),
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("account", models.CharField(max_length=32)),
                ("amount", models.BigIntegerField()),
                ("balance", models.PositiveBigIntegerField(null=True)),
                ("whereabouts", models.CharField(max_length=32, null=True)),
                ("price", models.PositiveBigIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="ledger", to="campaign.event"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ledger",
                        to="fleet.fleet",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="history", to="fleet.item"
                    ),
                ),
                (
                    "reverses",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversals",
                        to="fleet.ledgerentry",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "leader",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="portrait", to="fleet.leader"
                    ),
                ),
                (
                    "picture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.picture"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedFormation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("stored_lineup", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="fleet.fleet"),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="SavedFormula",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stored_formula", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "saved_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Succession",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("profile", models.TextField(blank=True)),
                ("points", models.JSONField(default=dict)),
                (
                    "approved",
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
                    "death",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="successions", to="fleet.fleet"
                    ),
                ),
                ("give_up", models.ManyToManyField(related_name="+", to="fleet.item")),
                (
                    "proposed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                ("repair", models.ManyToManyField(related_name="+", to="fleet.item")),
                (
                    "returned",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "successor",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="accession",
                        to="fleet.leader",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="gueststay",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left", None)), fields=("guest",), name="one_host_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("fleet__isnull", False), ("whereabouts", "fleet")),
                    models.Q(models.Q(("whereabouts", "fleet"), _negated=True), ("fleet__isnull", True)),
                    _connector="OR",
                ),
                name="item_in_one_place",
            ),
        ),
        migrations.AddConstraint(
            model_name="formationslot",
            constraint=models.UniqueConstraint(fields=("formation", "item"), name="one_slot_per_item"),
        ),
        migrations.AddConstraint(
            model_name="fleet",
            constraint=models.UniqueConstraint(
                condition=models.Q(("phase", "ended"), _negated=True), fields=("player",), name="one_living_fleet"
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(fields=["fleet", "account", "id"], name="ledger_of_account"),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(fields=["fleet", "id"], name="ledger_of_fleet"),
        ),
        migrations.AddConstraint(
            model_name="savedformation",
            constraint=models.UniqueConstraint(fields=("fleet", "name"), name="one_formation_per_name"),
        ),
    ]
