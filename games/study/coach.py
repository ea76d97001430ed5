"""The coach at the table: whether it is on, and what it says of a player's last move."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.functional import cached_property

from games import reasons
from games.review import Turn, review_turn
from games.solver import Table, stored_table
from games.study.explanation import Hindsight
from games.study.grades import Grade, grade
from games.study.hint import may_be_helped
from games.study.stored import entry_of
from games.table.scene import Scene

# The switch is a cookie, so that a table learns of it with no query.
COOKIE = "coach"


def is_offered(scene: Scene) -> bool:
    return scene.live and not scene.game.imported and may_be_helped(scene)


def is_on(request: HttpRequest, scene: Scene) -> bool:
    return bool(request.COOKIES.get(COOKIE)) and is_offered(scene)


@dataclass(frozen=True)
class Comment:
    table: Table
    scene: Scene
    turn: Turn

    @property
    def grade(self) -> Grade | None:
        return grade(self.turn)

    @cached_property
    def explanation(self) -> Hindsight | None:
        """The move against the best one or, if it was the best, against the next best."""
        (position, seat, roll, move), best = self.turn.entry, self.turn.best
        if not (roll and move and best):
            return None
        worse = move
        if move == best:
            if not (runner_up := reasons.explain_best(self.table, position, roll)):
                return None
            worse = runner_up.worse.move
        return Hindsight(
            reasons.compare(self.table, position, worse, best),
            self.scene.names,
            seat,
            hint=move == best,
            house_now=self.scene.position.house,
        )


def comment(scene: Scene) -> Comment | None:
    """None before the player's first move, and while the solver's table is being built."""
    game = scene.game
    if not (scene.seen and (table := stored_table(game.rules))):
        return None
    [stored] = game.moves_between(scene.seen - 1, scene.seen - 1)
    return Comment(table, scene, review_turn(table, scene.seen, entry_of(game, stored)))
