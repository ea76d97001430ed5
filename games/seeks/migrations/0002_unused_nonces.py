from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("seeks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="seek",
            name="unused_nonces",
            field=models.TextField(
                blank=True, default="", help_text="Sent while the place was already held."
            ),
        ),
    ]
