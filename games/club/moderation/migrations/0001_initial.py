"""Takes these models over from the `club` app, which made their tables."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

STATE = [
    migrations.CreateModel(
        name="Measure",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "kind",
                models.CharField(
                    choices=[
                        ("warning", "Warning"),
                        ("mute", "Muted by staff"),
                        ("name", "Name changed by staff"),
                        ("void", "Rated result voided"),
                    ],
                    max_length=8,
                ),
            ),
            ("reason", models.CharField(max_length=500)),
            ("taken_at", models.DateTimeField(default=django.utils.timezone.now)),
            ("until", models.DateTimeField(blank=True, help_text="The end of a mute.", null=True)),
            ("to_undo", models.JSONField(default=dict, help_text="What undoing it must put back.")),
            ("is_read", models.BooleanField(default=False)),
            (
                "game",
                models.ForeignKey(
                    blank=True,
                    null=True,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="+",
                    to="games.game",
                ),
            ),
            (
                "player",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="measures",
                    to="games.player",
                ),
            ),
        ],
        options={
            "db_table": "club_measure",
            "ordering": ["-pk"],
        },
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0007_measure_moves_to_moderation"),
        ("games", "0028_models_move_to_their_apps"),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=STATE)]
