from itertools import islice

from django.apps.registry import Apps
from django.db import migrations


def request_counts(apps: Apps, schema_editor: object) -> None:
    Game, PendingGame = apps.get_model("games", "Game"), apps.get_model("fairplay", "PendingGame")
    games = Game.objects.filter(
        rated=True, players=2, imported=False, status="finished", turn__gt=0
    )
    rows = games.values_list("pk", "finished_at").iterator()
    while batch := list(islice(rows, 1000)):
        PendingGame.objects.bulk_create(PendingGame(game_id=pk, due_at=at) for pk, at in batch)


class Migration(migrations.Migration):
    dependencies = [("fairplay", "0001_initial")]

    operations = [migrations.RunPython(request_counts, migrations.RunPython.noop)]
