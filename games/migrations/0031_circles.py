import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0030_clean_stored_text"),
    ]

    operations = [
        migrations.CreateModel(
            name="Circle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=games.models.game.new_public_id,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                (
                    "lineup",
                    models.CharField(
                        blank=True,
                        help_text="Null once joined.",
                        max_length=80,
                        null=True,
                        unique=True,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="It is left out of this player's lists."
                    ),
                ),
                (
                    "read_up_to",
                    models.PositiveBigIntegerField(default=0, help_text="The id of a message."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="lineup",
            field=models.CharField(
                blank=True, db_default="", default="", editable=False, max_length=80
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["lineup", "-id"], name="game_lineup"),
        ),
        migrations.AddField(
            model_name="circle",
            name="joined_to",
            field=models.ForeignKey(
                blank=True,
                help_text="Signing up made this the same people as that circle. Only its link is left.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former",
                to="games.circle",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="circle",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="games.circle",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("circle", "player"), name="one_membership"),
        ),
    ]
