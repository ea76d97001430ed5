from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.play.audit import audit


class Command(BaseCommand):
    help = (
        "Replay every stored game, and report any whose position or dice disagree with its "
        "moves. Changes nothing, and can run beside the site."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        games = faulty = 0
        for game, fault in audit():
            games += 1
            if fault:
                faulty += 1
                self.stdout.write(f"{game.get_absolute_url()} {fault}")
        summary = f"Games replayed: {games}. Games with a fault: {faulty}."
        if faulty:
            raise CommandError(summary)
        self.stdout.write(summary)
