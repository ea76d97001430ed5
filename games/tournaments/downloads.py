"""A tournament as files: its standings for a spreadsheet, and its games as records."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from django.utils import formats, translation
from django.utils.dates import MONTHS, MONTHS_ALT
from django.utils.translation import pgettext

from games.models import Game
from games.models.lookalikes import is_invisible
from games.play import archive
from games.tournaments.models import Tournament
from games.tournaments.snapshot import Snapshot

# A spreadsheet runs a cell that begins with one of these as a formula.
FORMULA_STARTS = "=+-@＝＋－＠"
# It takes these for the start of a number, or drops them.
NUMBER_STARTS = "'.,($€£"
_AFTER_SEPARATOR = re.compile(rf'[;,](?=[\s"]*[{re.escape(FORMULA_STARTS)}])')
_WORD_AND_NUMBER = re.compile(r"([^\W\d]{3,})[\s./-]*\d[\d\s.,/-]*")
# Without it, Excel reads the file in the computer's own code page.
BYTE_ORDER_MARK = "\ufeff"


def standings_csv(snapshot: Snapshot) -> str:
    """Numbers follow the reader's language. Headings are in English, for programs to rely on."""
    opponents = "buchholz" if snapshot.tournament.is_swiss else "sonneborn_berger"
    # Where the comma is the decimal mark, spreadsheets split a line at semicolons.
    has_decimal_comma = formats.get_format("DECIMAL_SEPARATOR") == ","
    text = StringIO()
    writer = csv.writer(
        text, delimiter=";" if has_decimal_comma else ",", quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writerow(
        ["rank", "entrant", "name", "points", opponents, "skill", "wins", "tie_break", "presence"]
    )
    for each in snapshot.standings:
        entrant = snapshot.entrants[each.entrant]
        figures = [each.points, each.opponents_points, each.skill, len(each.beaten)]
        cells = [formats.number_format(n) if has_decimal_comma else n for n in figures]
        tie_break = each.tie.broken_by.value if each.tie else ""
        name = as_text(str(entrant))
        writer.writerow([each.rank, each.entrant, name, *cells, tie_break, entrant.presence])
    return BYTE_ORDER_MARK + text.getvalue()


def as_text(name: str) -> str:
    """Put an apostrophe wherever a spreadsheet would read a formula, a number or a date.

    That includes after a comma or a semicolon, at which some split a line whatever its quotes.
    """
    name = _AFTER_SEPARATOR.sub(r"\g<0>'", name)
    first = next((c for c in name if not (c.isspace() or is_invisible(c))), "")
    converted = first in FORMULA_STARTS + NUMBER_STARTS or first.isdigit()
    return f"'{name}" if converted or _is_truth_value(name) or _is_date(name) else name


def _is_truth_value(name: str) -> bool:
    own = pgettext("in a spreadsheet", "TRUE"), pgettext("in a spreadsheet", "FALSE")
    return name.upper() in ("TRUE", "FALSE", *own)


def _is_date(name: str) -> bool:
    """Such as "Jan 2", in English or the reader's language."""
    if not (found := _WORD_AND_NUMBER.fullmatch(name)):
        return False
    with translation.override("en"):
        months = [str(month) for month in MONTHS.values()]
    months += map(str, [*MONTHS.values(), *MONTHS_ALT.values()])
    return any(month.casefold().startswith(found[1].casefold()) for month in months)


def records(tournament: Tournament) -> Iterator[str]:
    pairings = tournament.pairings.filter(round__lte=tournament.round, game__isnull=False)
    firsts, matches = pairings.values("game"), pairings.values("game__match")
    ids = Game.objects.filter(pk__in=firsts).values("pk")
    ids = ids.union(Game.objects.filter(match__in=matches).values("pk"))
    for game, moves in archive.with_moves(Game.objects.filter(pk__in=ids)):
        yield f"{archive.record_of(game, moves)}\n"
