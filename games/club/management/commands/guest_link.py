from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.accounts import recovery
from games.models import Player
from games.web import links


class Command(BaseCommand):
    help = "Print the recovery link of each guest who has played under a name."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        guests = Player.objects.filter(user=None, seats__name__iexact=name).exclude(name="")
        if not guests:
            raise CommandError(f"No guest has played as {name}.")
        for guest in guests.distinct().order_by("pk"):
            game = guest.seats.latest("pk").game
            table = f"{game.changed_at:%Y-%m-%d}: {', '.join(map(str, game.seats))}"
            link = f"{links.origin()}{recovery.path_for(guest)}"
            self.stdout.write(f"{guest} (latest game {table}) {link}")
