from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fleet", "0006_add_company")]

    operations = [
        migrations.AddField(model_name="catalogentry", name="folded_name", field=models.TextField(default="")),
        migrations.AddField(model_name="catalogentry", name="search_text", field=models.TextField(default="")),
    ]
