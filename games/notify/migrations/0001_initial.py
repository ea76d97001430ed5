"""Takes these models over from the `games` app, which made their tables."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

STATE = [
    migrations.CreateModel(
        name="PushKey",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("private", models.CharField(editable=False, max_length=64)),
        ],
        options={"db_table": "games_pushkey"},
    ),
    migrations.CreateModel(
        name="Device",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("endpoint", models.CharField(max_length=2000, unique=True)),
            ("p256dh", models.CharField(max_length=88)),
            ("auth", models.CharField(max_length=24)),
            ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            (
                "player",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="devices",
                    to="games.player",
                ),
            ),
        ],
        options={"db_table": "games_device"},
    ),
    migrations.CreateModel(
        name="Delivery",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "channel",
                models.CharField(
                    choices=[("mail", "Mail"), ("push", "Push")], default="mail", max_length=4
                ),
            ),
            ("letter", models.JSONField(editable=False, null=True)),
            ("recipient", models.TextField(blank=True, db_default="", default="")),
            ("subject", models.TextField(blank=True, db_default="", default="")),
            (
                "sealed_letter",
                models.TextField(blank=True, db_default="", default="", editable=False),
            ),
            (
                "state",
                models.CharField(
                    choices=[
                        ("waiting", "Waiting"),
                        ("sending", "Sending"),
                        ("sent", "Sent"),
                        ("needless", "No longer needed"),
                        ("failed", "Given up"),
                    ],
                    default="waiting",
                    max_length=8,
                ),
            ),
            (
                "due_at",
                models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True),
            ),
            ("tries", models.PositiveIntegerField(default=0)),
            ("error", models.TextField(blank=True, verbose_name="last error")),
            ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ("sent_at", models.DateTimeField(blank=True, null=True)),
            (
                "player",
                models.ForeignKey(
                    blank=True,
                    null=True,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="+",
                    to="games.player",
                ),
            ),
            (
                "device",
                models.ForeignKey(
                    blank=True,
                    null=True,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="+",
                    to="notify.device",
                ),
            ),
        ],
        options={
            "verbose_name_plural": "deliveries",
            "db_table": "games_delivery",
        },
    ),
    migrations.CreateModel(
        name="Notice",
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
                        ("invitation", "Invitation"),
                        ("pairing", "Pairing"),
                        ("turn", "Turn"),
                        ("warning", "Warning"),
                        ("result", "Result"),
                    ],
                    max_length=10,
                ),
            ),
            ("rolls_made", models.PositiveIntegerField()),
            (
                "delivery",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="notices",
                    to="notify.delivery",
                ),
            ),
            (
                "game",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                ),
            ),
        ],
        options={"db_table": "games_notice"},
    ),
    migrations.AddIndex(
        model_name="delivery",
        index=models.Index(
            condition=models.Q(("due_at__isnull", False)),
            fields=["channel", "due_at"],
            name="delivery_due",
        ),
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_models_move_to_their_apps"),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=STATE)]
