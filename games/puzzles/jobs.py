from datetime import datetime
from threading import Event

from games.play import solver_tables
from games.puzzles import mistakes
from games.registry import jobs


def store_mistakes(now: datetime, stop: Event) -> None:
    if solver_tables.all_solved():
        mistakes.store_unread(now)


jobs.register(
    jobs.Job("mistakes", store_mistakes, {"mistakes": mistakes.unread}, pause=3, can_wait=True)
)
