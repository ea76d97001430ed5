from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_fair_ratings_data"),
    ]

    operations = [
        migrations.AddField(
            model_name="mailbox",
            name="asked_as_guest",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="mailbox",
            name="gets_resets",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="mailbox",
            name="sign_up_link",
            field=models.BigIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="mailbox",
            name="address",
            field=models.EmailField(
                blank=True, db_index=True, help_text="Confirmed.", max_length=254
            ),
        ),
        migrations.AlterField(
            model_name="mailbox",
            name="asked_address",
            field=models.EmailField(
                blank=True, db_index=True, help_text="Not confirmed yet.", max_length=254
            ),
        ),
        migrations.AlterField(
            model_name="mailbox",
            name="asked_at",
            field=models.DateTimeField(blank=True, help_text="When its link was sent.", null=True),
        ),
        migrations.AddConstraint(
            model_name="mailbox",
            constraint=models.UniqueConstraint(
                condition=models.Q(("gets_resets", True)),
                fields=("address",),
                name="one_account_an_address",
            ),
        ),
    ]
