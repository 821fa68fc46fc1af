import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_keep_audiences_among_masters"),
        ("notify", "0004_pushes"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="set_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaign.member"
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="site_address",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="member",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.member",
            ),
        ),
        migrations.AddConstraint(
            model_name="webhook",
            constraint=models.UniqueConstraint(
                condition=models.Q(("member", None)), fields=("campaign",), name="one_group_channel"
            ),
        ),
    ]
