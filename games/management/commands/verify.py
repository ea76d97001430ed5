import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.record import Chains, Record, UnreadableRecord, UnverifiedRecord, read, verify


class Command(BaseCommand):
    help = (
        "Check the commitment, the first seat, every roll, every move and the winners "
        "of each game in a record, and the hash chain of a match. Needs no database."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a record of one game or many; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        games = failures = 0
        chains = Chains()
        for games, record in enumerate(_records(file), 1):
            title = f"Game {games} ({', '.join(record.players)})"
            try:
                chained = chains.follow(record)
                verify(record)
            except UnverifiedRecord as error:
                failures += 1
                self.stderr.write(f"{title} not verified. {error}")
            else:
                self.stdout.write(f"{title} verified: {_summary(record)}.{_link(record, chained)}")
        if failures:
            raise CommandError(f"{games - failures} of {games} games verified.")
        if games > 1:
            self.stdout.write(f"All {games} games verified.")


def _records(file: str) -> Iterator[Record]:
    try:
        with (
            open(sys.stdin.fileno(), "rb", closefd=False) if file == "-" else Path(file).open("rb")
        ) as source:
            yield from read(source)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except UnreadableRecord as error:
        raise CommandError(str(error)) from None


def _link(record: Record, chained: bool) -> str:
    if not record.match_game or record.match_game == 1:
        return ""
    earlier = f"game {record.match_game - 1} of its match"
    if chained:
        return f" Its commitment is the secret of {earlier}."
    return f" The hash chain was not checked, as {earlier} is not above it."


def _summary(record: Record) -> str:
    winners = " and ".join(record.players[seat - 1] for seat in record.winners or ())
    result = f"won by {winners}" if winners else f"no winner ({record.ended})"
    return (
        f"{record.date or 'no date'}, {record.rules} rules, {result} at turn {len(record.entries)}"
    )
