import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_leaderboard_and_secret_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="replaced_from",
            field=models.CharField(
                blank=True, db_default="", default="", editable=False, max_length=64
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="imported_bot",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A record names its bots, but not their levels.",
            ),
        ),
        migrations.CreateModel(
            name="GuestUnsubscribeKey",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "mailbox",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guest_keys",
                        to="games.mailbox",
                    ),
                ),
            ],
        ),
    ]
