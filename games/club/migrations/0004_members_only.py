from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0003_measures")]

    operations = [
        migrations.AddField(
            model_name="identity",
            name="members_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
