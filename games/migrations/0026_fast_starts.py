from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0025_merge_addresses"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="cut_off",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A clock ran out while no player reached the site, so no rating moves.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="stopped_waiting",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="This game's start ended its player's wait for another fast game.",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="cancellation",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrawn", "Withdrawn"),
                    ("declined", "Declined"),
                    ("unavailable", "Unavailable"),
                    ("busy", "Busy"),
                ],
                max_length=16,
            ),
        ),
    ]
