from datetime import datetime
from threading import Event

from games.fairplay import counting
from games.play import solver_tables
from games.registry import jobs


def count_best_moves(now: datetime, stop: Event) -> None:
    # Wait for the solver's tables: building one here would leave NumPy's memory in the worker.
    if solver_tables.all_solved():
        counting.count_due(now)


jobs.register(
    jobs.Job("best-moves", count_best_moves, {"best-moves": counting.due}, pause=2, can_wait=True)
)
