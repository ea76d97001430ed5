"""The crosstable: a row for each entrant, and a cell for each round or each opponent."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.tournaments.board import Board, Row
from games.tournaments.snapshot import PairingView


@dataclass
class Cell:
    pairing: PairingView
    score: str
    kind: str  # won, drawn, lost, open or bye
    opponent_position: int | None
    description: str


def columns(board: Board) -> range:
    """Rounds in a Swiss, and positions in the table in a round robin."""
    return range(1, 1 + (board.tournament.round if board.tournament.is_swiss else len(board.rows)))


def rows(board: Board) -> list[tuple[Row, list[Cell | None]]]:
    snapshot, is_swiss = board.snapshot, board.tournament.is_swiss
    position_of = {each.entrant: n for n, each in enumerate(snapshot.standings, 1)}
    found = []
    for row in board.rows:
        number = row.entrant.number
        cells = [_cell(each, number, position_of) for each in snapshot.pairings_of[number]]
        placed = {
            cell.pairing.round if is_swiss else cell.opponent_position: cell for cell in cells
        }
        found.append((row, [placed.get(column) for column in columns(board)]))
    return found


def _cell(pairing: PairingView, number: int, position_of: dict[int, int]) -> Cell:
    opponent = pairing.opponent_of(number)
    if opponent is None:
        return Cell(pairing, "1", "bye", None, pairing.remark)
    if not pairing.outcome:
        score, kind, text = "…", "open", _("In play against %(name)s")
    elif pairing.is_drawn:
        score, kind, text = "½", "drawn", _("Half a point against %(name)s")
    elif pairing.winner and pairing.winner is not opponent:
        score, kind, text = "1", "won", _("Won against %(name)s")
    else:
        score, kind, text = "0", "lost", _("No point against %(name)s")
    description = ". ".join(filter(None, [text % {"name": opponent}, pairing.remark]))
    return Cell(pairing, score, kind, position_of[opponent.number], description)
