from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0032_gather_circles")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="plain",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its table does not say who is near a win.",
            ),
        ),
    ]
