from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_replaced_from_and_unsubscribe_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="Instance",
            fields=[
                ("name", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("caught_up_to", models.DateTimeField()),
                ("seen_at", models.DateTimeField()),
            ],
        ),
    ]
