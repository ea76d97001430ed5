from datetime import datetime
from threading import Event

from games.play import solver_tables
from games.registry import jobs
from games.study import performances


def work_out_performances(now: datetime, stop: Event) -> None:
    # It would otherwise build a missing table in this process, and keep NumPy's memory.
    if solver_tables.all_solved():
        performances.work_out_due()


jobs.register(jobs.Job("performances", work_out_performances, {"performances": performances.due}))
