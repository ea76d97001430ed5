"""Takes these models over from the `games` app, which made their tables."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.accounts.models

STATE = [
    migrations.CreateModel(
        name="FoldedUsername",
        fields=[
            (
                "user",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE,
                    primary_key=True,
                    related_name="folded_username",
                    serialize=False,
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
            ("text", models.TextField(unique=True)),
        ],
        options={"db_table": "games_foldedusername"},
    ),
    migrations.CreateModel(
        name="FormerUsername",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("text", models.TextField(db_index=True)),
            ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ("removed_by_staff", models.BooleanField(default=False)),
            (
                "user",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="former_usernames",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
        ],
        options={"db_table": "games_formerusername"},
    ),
    migrations.CreateModel(
        name="Mailbox",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("wanted", models.BooleanField(default=True)),
            (
                "address",
                models.EmailField(
                    blank=True, db_index=True, help_text="Confirmed.", max_length=254
                ),
            ),
            ("gets_resets", models.BooleanField(db_default=False, default=False)),
            (
                "unsubscribe_key",
                models.CharField(
                    default=games.accounts.models.new_link_key, max_length=32, unique=True
                ),
            ),
            (
                "asked_address",
                models.EmailField(
                    blank=True, db_index=True, help_text="Not confirmed yet.", max_length=254
                ),
            ),
            ("asked_as_guest", models.BooleanField(db_default=True, default=True)),
            (
                "asked_at",
                models.DateTimeField(blank=True, help_text="When its link was sent.", null=True),
            ),
            (
                "confirm_key",
                models.CharField(
                    default=games.accounts.models.new_link_key, max_length=32, unique=True
                ),
            ),
            ("sign_up_link", models.BigIntegerField(blank=True, editable=False, null=True)),
            (
                "player",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="mailbox",
                    to="games.player",
                ),
            ),
        ],
        options={"db_table": "games_mailbox"},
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
                    to="accounts.mailbox",
                ),
            ),
        ],
        options={"db_table": "games_guestunsubscribekey"},
    ),
    migrations.CreateModel(
        name="UsernameSkeleton",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("text", models.TextField(db_index=True)),
            ("exclusive", models.BooleanField(default=False)),
            (
                "held_until",
                models.DateTimeField(blank=True, help_text="Set for a former name.", null=True),
            ),
            (
                "username",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="skeletons",
                    to="accounts.foldedusername",
                ),
            ),
        ],
        options={"db_table": "games_usernameskeleton"},
    ),
    migrations.AddConstraint(
        model_name="mailbox",
        constraint=models.UniqueConstraint(
            condition=models.Q(("gets_resets", True)),
            fields=("address",),
            name="one_account_an_address",
        ),
    ),
    migrations.AddConstraint(
        model_name="usernameskeleton",
        constraint=models.UniqueConstraint(
            condition=models.Q(("exclusive", True)),
            fields=("text",),
            name="one_new_name_a_skeleton",
        ),
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_models_move_to_their_apps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=STATE)]
