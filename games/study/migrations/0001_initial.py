"""Takes these models over from the `games` app, which made their tables."""

import django.db.models.deletion
from django.db import migrations, models

STATE = [
    migrations.CreateModel(
        name="Career",
        fields=[
            (
                "player",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE,
                    primary_key=True,
                    related_name="+",
                    serialize=False,
                    to="games.player",
                ),
            ),
            ("totals", models.JSONField(default=dict)),
        ],
        options={"db_table": "games_career"},
    ),
    migrations.CreateModel(
        name="Performance",
        fields=[
            (
                "seat",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE,
                    primary_key=True,
                    serialize=False,
                    to="games.seat",
                ),
            ),
            ("due_at", models.DateTimeField(blank=True, null=True)),
            ("luck", models.FloatField(default=0)),
            ("error", models.FloatField(default=0)),
            ("stake", models.FloatField(default=0)),
            ("skill", models.FloatField(blank=True, null=True)),
        ],
        options={
            "db_table": "games_performance",
            "indexes": [
                models.Index(
                    condition=models.Q(("due_at__isnull", False)),
                    fields=["due_at"],
                    name="performance_due",
                )
            ],
        },
    ),
    migrations.CreateModel(
        name="UncountedSeat",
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
                    on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.player"
                ),
            ),
        ],
        options={"db_table": "games_uncountedseat"},
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_models_move_to_their_apps"),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=STATE)]
