"""Takes these models over from the `games` app, which made their tables."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

STATE = [
    migrations.CreateModel(
        name="RatingChange",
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
            ("before", models.IntegerField()),
            ("after", models.IntegerField()),
            (
                "short_win",
                models.PositiveSmallIntegerField(
                    db_default=0,
                    default=0,
                    help_text="Which recent short win over this opponent it was, or 0.",
                ),
            ),
        ],
        options={"db_table": "games_ratingchange"},
    ),
    migrations.CreateModel(
        name="Sighting",
        fields=[
            ("visitor", models.CharField(max_length=32, primary_key=True, serialize=False)),
            ("seen_at", models.DateTimeField(db_index=True)),
        ],
        options={"db_table": "games_sighting"},
    ),
    migrations.CreateModel(
        name="Message",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("number", models.PositiveIntegerField(help_text="Counts from 1 in each game.")),
            ("text", models.CharField(max_length=500)),
            ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
            (
                "game",
                models.ForeignKey(
                    db_index=False,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="messages",
                    to="games.game",
                ),
            ),
            (
                "seat",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.seat"
                ),
            ),
        ],
        options={"db_table": "games_message"},
    ),
    migrations.CreateModel(
        name="Mute",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "muted",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.player"
                ),
            ),
            (
                "muter",
                models.ForeignKey(
                    db_index=False,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="mutes",
                    to="games.player",
                ),
            ),
        ],
        options={"db_table": "games_mute"},
    ),
    migrations.CreateModel(
        name="Rating",
        fields=[
            (
                "player",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE,
                    primary_key=True,
                    related_name="rating",
                    serialize=False,
                    to="games.player",
                ),
            ),
            ("mu", models.FloatField(default=1500.0)),
            ("sigma", models.FloatField(default=150.0)),
            ("games", models.PositiveIntegerField(default=0)),
            ("wins", models.PositiveIntegerField(default=0)),
            (
                "opponents_needed",
                models.PositiveSmallIntegerField(
                    db_default=0,
                    default=0,
                    help_text="Further different accounts to meet before it settles.",
                ),
            ),
        ],
        options={
            "db_table": "games_rating",
            "indexes": [
                models.Index(
                    condition=models.Q(("games__gte", 10), ("opponents_needed", 0)),
                    fields=["-mu", "player"],
                    name="rating_settled",
                ),
                models.Index(
                    condition=models.Q(("games__gte", 10), ("opponents_needed", 0), _negated=True),
                    fields=["-mu", "player"],
                    name="rating_provisional",
                ),
            ],
        },
    ),
    migrations.CreateModel(
        name="Report",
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
                        ("message", "A message"),
                        ("name", "Their name"),
                        ("profile", "Their profile"),
                        ("challenge", "Their challenge"),
                        ("tournament", "Their tournament"),
                    ],
                    db_default="message",
                    default="message",
                    max_length=16,
                ),
            ),
            (
                "tournament",
                models.CharField(
                    blank=True, db_default="", default="", help_text="Its public id.", max_length=16
                ),
            ),
            ("author_name", models.CharField(blank=True, max_length=40)),
            ("text", models.CharField(max_length=500)),
            ("sent_at", models.DateTimeField()),
            ("reason", models.CharField(blank=True, max_length=500)),
            ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ("handled", models.BooleanField(default=False)),
            (
                "author",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.SET_NULL,
                    related_name="+",
                    to="games.player",
                ),
            ),
            (
                "game",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.SET_NULL,
                    related_name="+",
                    to="games.game",
                ),
            ),
            (
                "message",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.SET_NULL,
                    related_name="reports",
                    to="social.message",
                ),
            ),
            (
                "reporter",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.SET_NULL,
                    related_name="+",
                    to="games.player",
                ),
            ),
        ],
        options={"db_table": "games_report"},
    ),
    migrations.AddConstraint(
        model_name="message",
        constraint=models.UniqueConstraint(fields=("game", "number"), name="one_message_a_number"),
    ),
    migrations.AddConstraint(
        model_name="mute",
        constraint=models.UniqueConstraint(fields=("muter", "muted"), name="one_mute"),
    ),
    migrations.AddIndex(
        model_name="report",
        index=models.Index(
            condition=models.Q(("handled", False)), fields=["id"], name="report_open"
        ),
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_models_move_to_their_apps"),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=STATE)]
