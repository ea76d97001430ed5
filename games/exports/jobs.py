from datetime import datetime
from threading import Event

from games.exports import faces
from games.exports.models import UncountedGame
from games.registry import jobs


def count_faces(now: datetime, stop: Event) -> None:
    while not stop.is_set() and faces.add_to_totals() == faces.GAMES_AT_ONCE:
        pass


jobs.register(
    jobs.Job(
        "faces",
        count_faces,
        {"faces": lambda now: UncountedGame.objects.all()},
        pause=10,
        can_wait=True,
    )
)
