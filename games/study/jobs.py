from datetime import datetime
from threading import Event

from games.play import solver_tables
from games.registry import jobs
from games.study import careers, performances

# In seconds. A long queue, as after an upgrade, must leave time for moves and clocks.
REST_BETWEEN_BATCHES = 0.2


def work_out_performances(now: datetime, stop: Event) -> None:
    # Wait for the solver's tables: building one here would leave NumPy's memory in the worker.
    if solver_tables.all_solved():
        performances.work_out_due()


def count_careers(now: datetime, stop: Event) -> None:
    while solver_tables.all_solved() and careers.count_due() == careers.BATCH:
        if stop.wait(REST_BETWEEN_BATCHES):
            return


jobs.register(jobs.Job("careers", count_careers, {"careers": careers.due}, pause=3, can_wait=True))
jobs.register(
    jobs.Job(
        "performances",
        work_out_performances,
        {"performances": performances.due},
        pause=1,
        can_wait=True,
    )
)
