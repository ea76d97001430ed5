from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

SETTLED_OPPONENTS = 3


def count_opponents(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Rating, RatingChange, Seat = (
        apps.get_model("games", name) for name in ("Rating", "RatingChange", "Seat")
    )
    for player in list(Rating.objects.values_list("pk", flat=True)):
        rated = RatingChange.objects.filter(seat__player=player).values("seat__game")
        others = Seat.objects.filter(game__in=rated).exclude(player=player).order_by()
        met = len(others.values("player").distinct()[:SETTLED_OPPONENTS])
        Rating.objects.filter(pk=player).update(opponents_needed=SETTLED_OPPONENTS - met)


class Migration(migrations.Migration):
    dependencies = [("games", "0022_fair_ratings_and_sightings")]

    operations = [migrations.RunPython(count_opponents, migrations.RunPython.noop)]
