from django.db import migrations

# The worker then adds them to the careers. A deleted account's seat has no name.
QUEUE_FINISHED_SEATS = """
INSERT INTO games_uncountedseat (seat_id, player_id, due_at)
SELECT seat.id, seat.player_id, seat.finished_at
FROM games_seat AS seat JOIN games_game AS game ON game.id = seat.game_id
WHERE seat.player_id IS NOT NULL AND seat.finished_at IS NOT NULL AND seat.name <> ''
  AND game.turn > 0 AND NOT game.hotseat
"""


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_careers"),
    ]

    operations = [migrations.RunSQL(QUEUE_FINISHED_SEATS, migrations.RunSQL.noop)]
