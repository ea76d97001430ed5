"""Takes these models over from the `games` app, which made their tables."""

import django.db.models.deletion
from django.db import migrations, models

STATE = [
    migrations.CreateModel(
        name="RollTotals",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("by_face", models.JSONField(default=dict)),
        ],
        options={
            "verbose_name_plural": "roll totals",
            "db_table": "games_rolltotals",
        },
    ),
    migrations.CreateModel(
        name="UncountedGame",
        fields=[
            (
                "game",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE,
                    primary_key=True,
                    related_name="+",
                    serialize=False,
                    to="games.game",
                ),
            ),
        ],
        options={"db_table": "games_uncountedgame"},
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_models_move_to_their_apps"),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=STATE)]
