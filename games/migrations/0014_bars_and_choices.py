import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="bar_reason",
            field=models.CharField(blank=True, db_default="", default="", max_length=500),
        ),
        migrations.AddField(
            model_name="player",
            name="barred_at",
            field=models.DateTimeField(
                blank=True, help_text="For a guest. A barred account is not active.", null=True
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="challengers",
            field=models.CharField(
                choices=[
                    ("anyone", "Anyone, under any name"),
                    ("unnamed", "Anyone, but hide the names of new guests"),
                    ("accounts", "Accounts, and guests I have played"),
                    ("played", "Only people I have played"),
                    ("nobody", "Nobody"),
                ],
                db_default="unnamed",
                default="unnamed",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="has_unread_note",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="muted_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="name_is_fixed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="profile_hidden",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="ended",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cancelled", "This game was called off before it began."),
                    ("expired", "Nobody took up this invitation in time."),
                    ("too-long", "The game reached 5,000 turns, so nobody wins."),
                    (
                        "deserted",
                        "The last person left, and so lost. The computers did not play on.",
                    ),
                    ("stopped", "The people who run this site ended the game, so nobody wins."),
                    ("unfinished", "The record stops here, before the game was over."),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="BannedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("skeleton", models.TextField(db_index=True)),
                (
                    "until",
                    models.DateTimeField(
                        blank=True, help_text="Set for a barred guest's name.", null=True
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="banned_names",
                        to="games.player",
                    ),
                ),
            ],
        ),
    ]
