from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0033_game_plain")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="stepped_out",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its player has hidden or closed the table.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="reminded_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
