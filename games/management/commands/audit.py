from collections.abc import Iterable
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.models import Game, Match
from games.play.audit import audit
from games.play.match_audit import audit_matches


class Command(BaseCommand):
    help = (
        "Replay every stored game, and report any whose position or dice disagree with its "
        "moves, and any match that disagrees with its games. Changes nothing, and can run "
        "beside the site."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        games, faulty_games = self._report(audit())
        matches, faulty_matches = self._report(audit_matches())
        summary = f"Games replayed: {games}. Games with a fault: {faulty_games}."
        if matches:
            summary += f" Matches checked: {matches}. Matches with a fault: {faulty_matches}."
        if faulty_games or faulty_matches:
            raise CommandError(summary)
        self.stdout.write(summary)

    def _report(self, findings: Iterable[tuple[Game | Match, str | None]]) -> tuple[int, int]:
        """Print each fault. Return how many were checked, and how many had one."""
        count = faulty = 0
        for checked, fault in findings:
            count += 1
            if fault:
                faulty += 1
                self.stdout.write(f"{checked.url} {fault}")
        return count, faulty
