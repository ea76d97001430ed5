import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_fair_ratings_data"),
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailyresult",
            name="utc_offset",
            field=models.SmallIntegerField(
                help_text="Of the player's clock, in minutes.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="repetition",
            name="answered_at",
            field=models.DateTimeField(help_text="Empty until it has been retried.", null=True),
        ),
        migrations.CreateModel(
            name="UnreadSeat",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
    ]
