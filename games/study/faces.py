"""The faces of the die: which of them win for each player, and what each is worth."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.rules import Face, Position
from games.solver import Table, ranked, winning_faces
from games.study.figures import percent
from games.table.board import Bar


def winning_dice(position: Position, seat: int) -> SafeString:
    """For a player's bar: the faces with which they would win at once, if there are any."""
    if position.winners or seat not in position.remaining:
        return SafeString()
    faces = winning_faces(position.rules, position.trio(seat), position.house)
    return render_to_string("study/_winning_dice.html", {"faces": faces}) if faces else SafeString()


def bars(position: Position, chances: Sequence[float]) -> list[Bar]:
    """Each seat's winning faces and, where a game has its clock, its chance."""

    def bar(seat: int) -> Bar:
        context = {"chance": percent(chances[seat - 1]), "exact": len(position.remaining) == 2}
        figure = render_to_string("study/_chance.html", context)
        return Bar(score=winning_dice(position, seat), clock=figure)

    seats = range(1, len(position.trios) + 1)
    return [bar(s) if s in position.remaining and not position.winners else Bar() for s in seats]


def worth_of_rolls(table: Table, position: Position) -> dict[Face, float | None]:
    """The mover's chance with each face and its best move. None for a face that is rolled again."""
    best = {face: ranked(table, position, face)[:1] for face in Face}
    return {f: top[0].chances[position.to_move - 1] if top else None for f, top in best.items()}
