"""The kinds of background work. Each does what was due at `now`, and may race other workers."""

import threading
from datetime import datetime

from games import play
from games.models import Game
from games.models.notices import Channel
from games.notify import devices, due, outbox
from games.play import vacations
from games.study import performances
from games.worker import tables, tidying
from games.worker.lanes import each


def run_clocks(now: datetime) -> None:
    each(vacations.pause, vacations.to_pause(now).values_list("public_id", flat=True))
    late = Game.objects.filter(deadline__lte=now).order_by("deadline")
    each(play.time_out, late.values_list("public_id", flat=True))


def move_bots(now: datetime) -> None:
    kept_waiting = Game.objects.filter(bot_due_at__lte=now, rules__in=tables.solved_rules())
    each(play.move_bots, kept_waiting.values_list("public_id", flat=True))


def post_notices(now: datetime) -> None:
    each(due.post_notices, due.games_due(now))


def send(channel: Channel, stop: threading.Event) -> None:
    while not stop.is_set() and outbox.send_next(channel):
        pass


def work_out_reviews(now: datetime) -> None:
    # It would otherwise build a missing table in this process.
    if tables.all_solved():
        performances.work_out_due()


def keep_house(now: datetime) -> None:
    devices.ensure_key()
    tidying.tidy(now)
