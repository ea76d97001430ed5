"""A tournament as files: its standings for a spreadsheet, and its games as records."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from games.models import Game
from games.models.lookalikes import is_invisible
from games.play import archive
from games.tournaments.models import Tournament
from games.tournaments.snapshot import Snapshot

# A spreadsheet runs a cell that begins with one of these as a formula.
FORMULA_STARTS = "=+-@＝＋－＠"
_AFTER_SEMICOLON = re.compile(rf';(?=[\s"]*[{re.escape(FORMULA_STARTS)}])')
# Without it, Excel reads the file in the computer's own code page.
BYTE_ORDER_MARK = "\ufeff"


def standings_csv(snapshot: Snapshot) -> str:
    """Its headings are in English, as a record's are, so that a program can rely on them."""
    opponents = "buchholz" if snapshot.tournament.is_swiss else "sonneborn_berger"
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        ["rank", "entrant", "name", "points", opponents, "skill", "wins", "tie_break", "presence"]
    )
    for each in snapshot.standings:
        entrant = snapshot.entrants[each.entrant]
        figures = each.points, each.opponents_points, each.skill, len(each.beaten)
        tie_break = each.tie.broken_by.value if each.tie else ""
        name = as_text(str(entrant))
        writer.writerow([each.rank, each.entrant, name, *figures, tie_break, entrant.presence])
    return BYTE_ORDER_MARK + text.getvalue()


def as_text(name: str) -> str:
    """Put an apostrophe wherever a spreadsheet would read a formula, a number or a date.

    That includes after a semicolon, at which some split a line whatever its quotes.
    """
    name = _AFTER_SEMICOLON.sub(";'", name)
    first = next((c for c in name if not (c.isspace() or is_invisible(c))), "")
    converted = first in FORMULA_STARTS or first.isdigit() or first in "'.($"
    return f"'{name}" if converted or name.lower() in ("true", "false") else name


def records(tournament: Tournament) -> Iterator[str]:
    pairings = tournament.pairings.filter(round__lte=tournament.round, game__isnull=False)
    firsts, matches = pairings.values("game"), pairings.values("game__match")
    ids = Game.objects.filter(pk__in=firsts).values("pk")
    ids = ids.union(Game.objects.filter(match__in=matches).values("pk"))
    for game, moves in archive.with_moves(Game.objects.filter(pk__in=ids)):
        yield f"{archive.record_of(game, moves)}\n"
