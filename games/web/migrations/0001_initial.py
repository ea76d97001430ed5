"""Takes these models over from the `games` app, which made their tables."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

STATE = [
    migrations.CreateModel(
        name="RateWindow",
        fields=[
            ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ("used", models.PositiveIntegerField(default=0)),
            ("resets_at", models.DateTimeField(db_index=True)),
        ],
        options={"db_table": "games_ratewindow"},
    ),
    migrations.CreateModel(
        name="Receipt",
        fields=[
            ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            (
                "answer",
                models.BinaryField(help_text="Encrypted. Empty while the request runs.", null=True),
            ),
        ],
        options={"db_table": "games_receipt"},
    ),
    migrations.CreateModel(
        name="ApiToken",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("name", models.CharField(blank=True, max_length=40)),
            ("digest", models.CharField(editable=False, max_length=64, unique=True)),
            ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            (
                "player",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="api_tokens",
                    to="games.player",
                ),
            ),
        ],
        options={
            "verbose_name": "API token",
            "db_table": "games_apitoken",
            "ordering": ["id"],
        },
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_models_move_to_their_apps"),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=STATE)]
