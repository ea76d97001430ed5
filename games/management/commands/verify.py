import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management.base import BaseCommand, CommandError

from games.record import Chains, Record, UnreadableRecord, UnverifiedRecord, Versions, read, verify


class Finding(NamedTuple):
    line: int
    title: str
    summary: str = ""
    error: UnverifiedRecord | None = None


class Command(BaseCommand):
    help = (
        "Check the commitment, the first seat, every roll, every move and the winners "
        "of each game in a record, the hash chain of a match, and that no two games "
        "with one commitment differ. Needs no database."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a record of one game or many; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        findings, chains, versions = list[Finding](), Chains(), Versions()
        try:
            for number, record in enumerate(_records(file), 1):
                findings.append(_check(number, record, chains, versions))
        finally:
            # Only at the end, since a later record can contradict an earlier one.
            verified = self._report(findings, versions.conflicts())
        if verified < len(findings):
            raise CommandError(f"{verified} of {len(findings)} games verified.")
        if verified > 1:
            self.stdout.write(f"All {verified} games verified.")

    def _report(self, findings: list[Finding], conflicts: dict[int, UnverifiedRecord]) -> int:
        """Print a line for each game, and return how many are verified."""
        verified = 0
        for finding in findings:
            if error := finding.error or conflicts.get(finding.line):
                self.stderr.write(f"{finding.title} not verified. {error}")
            else:
                self.stdout.write(f"{finding.title} verified: {finding.summary}")
                verified += 1
        return verified


def _check(number: int, record: Record, chains: Chains, versions: Versions) -> Finding:
    title = f"Game {number} ({', '.join(record.players)})"
    try:
        chained = chains.follow(record)
        verify(record)
    except UnverifiedRecord as error:
        return Finding(record.line, title, error=error)
    versions.add(record)
    return Finding(record.line, title, f"{_summary(record)}.{_link(record, chained)}")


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
