"""The CPU time of a profile with few games and with many, on a throw-away database.

python -m benchmarks.profile_page
"""

import os
import time
from statistics import median

import django
from django.core.management import call_command
from django.test import Client

ROUNDS, STORED_GAMES = 40, 5200


def main() -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TREEHOUSE_RATE_LIMITS="off")
    django.setup()
    call_command("migrate", verbosity=0)
    from django.db import transaction

    from benchmarks import stock
    from games import solver
    from games.models import Player, Seat
    from games.study import careers
    from games.study.models import Performance, UncountedSeat
    from games.web.credentials import Purpose, token_for
    from games.web.identity import GUEST_COOKIE

    solver.prepare()
    with transaction.atomic():
        stock.store(STORED_GAMES)
    veterans = Player.objects.filter(name="Veteran").order_by("pk")
    seats = list(
        Seat.objects.filter(player__in=veterans).values_list("pk", "player", "finished_at")
    )
    Performance.objects.bulk_create(
        Performance(seat_id=pk, error=0.1, stake=0.5, skill=0.6) for pk, _, _ in seats
    )
    UncountedSeat.objects.all().delete()
    UncountedSeat.objects.bulk_create(
        UncountedSeat(seat_id=pk, player_id=player, due_at=at) for pk, player, at in seats if at
    )
    start = time.thread_time()
    while careers.count_due():
        pass
    print(f"Counting a seat: {(time.thread_time() - start) / len(seats) * 1e3:.1f} ms")

    def seconds(player: Player) -> float:
        client.cookies[GUEST_COOKIE] = token_for(player, Purpose.COOKIE)
        start = time.thread_time()
        assert client.get("/me/profile/").status_code == 200
        return time.thread_time() - start

    client = Client(SERVER_NAME="localhost")
    rounds = [list(map(seconds, veterans)) for _ in range(ROUNDS)]
    for games, times in zip(stock.HISTORIES, zip(*rounds, strict=True), strict=True):
        print(f"A profile with {games} games: {median(times) * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
