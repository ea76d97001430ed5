from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("social", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="phrase",
            field=models.CharField(
                blank=True,
                choices=[
                    ("good-game", "Good game"),
                    ("so-close", "So close!"),
                    ("good-luck", "Good luck!"),
                    ("nice-move", "Nice move!"),
                    ("thanks", "Thanks!"),
                    ("see-you", "See you later"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
    ]
