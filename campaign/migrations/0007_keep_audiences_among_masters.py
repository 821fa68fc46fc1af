from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_name_seed_chains"),
    ]

    operations = [
        migrations.AddField(
            model_name="audience",
            name="among_masters",
            field=models.BooleanField(default=False),
        ),
    ]
