"""Who may have the computer's help in a game, and the hint that they get."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import reasons
from games.rules import Face
from games.solver import Table, ranked
from games.study.explanation import Explanation
from games.study.pictures import Picture, picture
from games.table.scene import Scene


def may_be_helped(scene: Scene) -> bool:
    """Only a player whose opponents are all bots, unless the game is plain. It costs no query."""
    game = scene.game
    return bool(scene.you) and not (scene.has_company or game.hotseat or game.is_plain)


@dataclass(frozen=True)
class Hint:
    table: Table
    scene: Scene
    roll: Face

    @cached_property
    def best(self) -> Picture:
        position = self.scene.position
        return picture(position, ranked(self.table, position, self.roll)[0])

    @cached_property
    def explanation(self) -> Explanation | None:
        scene = self.scene
        comparison = reasons.explain_best(self.table, scene.position, self.roll)
        return Explanation(comparison, scene.names, scene.you, hint=True) if comparison else None

    @property
    def plain_reason(self) -> str:
        """For when no move is worse, and so there is nothing to compare."""
        position = self.scene.position
        if position.to_move in position.after(self.best.move).winners:
            return _("The best move matches the House, and wins at once.")
        if len(position.moves(self.roll)) == 1:
            return _("It is your only move.")
        return _("All your moves give the same chance.")
