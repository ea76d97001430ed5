from datetime import datetime
from threading import Event

from games.play import solver_tables
from games.registry import jobs
from games.study import performances


def work_out_performances(now: datetime, stop: Event) -> None:
    # Wait for the solver's tables: building one here would leave NumPy's memory in the worker.
    if solver_tables.all_solved():
        performances.work_out_due()


jobs.register(
    jobs.Job("performances", work_out_performances, {"performances": performances.due}, pause=1)
)
jobs.tidier(performances.request_missing_skill)
