from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_give_codes")]

    operations = [
        migrations.AlterField(
            model_name="pairing",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played", "Played"),
                    ("bye", "Free round"),
                    ("no-show", "Did not come"),
                    ("forfeit", "Forfeit"),
                    ("corrected", "Corrected"),
                    ("deadline", "Decided at the deadline"),
                    ("unfinished", "Not finished"),
                    ("drawn", "Not finished"),
                ],
                max_length=10,
            ),
        ),
    ]
