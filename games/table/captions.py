"""The sentences over a table."""

import html
from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Cancellation, Leaving, Status
from games.rules import PASS
from games.table import match_words
from games.table.epilogue import Epilogue
from games.table.scene import Scene


def headline(scene: Scene) -> str:
    game, winners, alone = scene.game, scene.position.winners, len(scene.your_seats) == 1
    if scene.status == Status.WAITING:
        if scene.you and game.rematch_of_id:
            return _("Rematch offered")
        # Someone who is logged out may be the one whom a seat is reserved for.
        if scene.you or not (scene.free_seats or scene.reserved_for_you or scene.for_a_stranger):
            return _("Waiting for players")
        if game.rematch_of_id and scene.reserved_for_you:
            return _("%(name)s offers you a rematch") % {"name": game.seat(1)}
        return _("%(name)s invites you to play") % {"name": game.seat(1)}
    if scene.status == Status.PLAYING:
        if scene.your_turn and alone:
            return _("Your turn")
        return _("%(name)s to move") % {"name": scene.mover}
    if not game.started_at:
        return game.ending_label
    if game.match and scene.ends_match:
        return match_words.match_result(game.match, game, scene.your_seats)
    if scene.between_games:
        return match_words.game_result(game, scene.your_seats)
    if not winners:
        return _("You lost") if scene.outcome == "lost" else _("No winner")
    if scene.you_won and alone:
        return _("You win!") if len(winners) == 1 else _("You share the win!")
    return words.winners([game.seat(number) for number in winners])


def marked_up(scene: Scene, headline: str) -> SafeString:
    """The headline, with the name that it starts or ends with in a box that may be cut short."""
    if scene.your_turn and len(scene.your_seats) == 1:
        return SafeString(html.escape(headline))
    winners = scene.winners
    seat = winners[0] if len(winners) == 1 else scene.to_move
    return with_name_boxed(headline, [scene.names[seat - 1]] if seat else [])


def with_name_boxed(sentence: str, names: Iterable[object]) -> SafeString:
    """Isolate the first of these names that the sentence starts or ends with."""
    text = html.escape(sentence)
    for name in (html.escape(str(each)) for each in names):
        if text.startswith(f"{name} "):
            return SafeString(f"<bdi>{name}</bdi>{text.removeprefix(name)}")
        if text.endswith(f" {name}"):
            return SafeString(f"{text.removesuffix(name)}<bdi>{name}</bdi>")
    return SafeString(text)


def title(scene: Scene) -> str:
    """What a chat app shows for the link."""
    if scene.status == Status.WAITING:
        return _("%(name)s invites you to play Treehouse") % {"name": scene.game.seat(1)}
    return f"Treehouse: {words.listed(scene.names)}"


def detail(scene: Scene) -> str:
    """The sentence under the headline."""
    game = scene.game
    if scene.offer and scene.roll and not scene.seen:
        may_pass = PASS in scene.position.moves(scene.roll)
        step = (words.why_the_house if may_pass else words.instruction)(scene.roll)
        return format_html("<b>{}</b> {}", _("Match the House to win."), step)
    if scene.offer:
        return scene.offer.instruction
    if scene.status == Status.FINISHED:
        return ending(scene)
    if scene.live and game.bot_due_at:
        return _("The computer is still working the game out. That takes a few seconds, once.")
    if not scene.live:
        return _last_move(scene)
    if scene.needs:
        return _("This roll could win the game.")
    if scene.you and not scene.seen:
        return words.goal(scene.you)
    return ""


def _last_move(scene: Scene) -> str:
    if not scene.entries:
        return _("This is how every game begins.")
    last = scene.entries[-1]
    return format_html("<bdi>{}</bdi>: {}.", last.name, last.text)


def ending(scene: Scene) -> str:
    """How a finished game came to its end."""
    if scene.game.ended:
        return _called_off_by_you(scene) or scene.game.ending_text
    last = scene.entries[-1]
    if last.notation == Leaving.TIMEOUT:
        return _("%(name)s ran out of time.") % {"name": last.name}
    if scene.ends_match and last.seat in scene.contest.departed:
        return _("%(name)s left the match.") % {"name": last.name}
    if scene.ends_match and scene.contest.departed:
        return _("A player is out, so the best score among the others decides.")
    if last.notation == Leaving.RESIGN:
        return _("%(name)s resigned.") % {"name": last.name}
    you = scene.you if len(scene.your_seats) == 1 else None
    return Epilogue(scene.game.rules, scene.moves, scene.names, you, scene.ends_match).sentence


def _called_off_by_you(scene: Scene) -> str:
    game, player = scene.game, scene.player
    if not (player and game.cancelled_by and game.seat(game.cancelled_by).player_id == player.pk):
        return ""
    if game.cancellation == Cancellation.DECLINED:
        return _("You declined the invitation.")
    if game.cancellation == Cancellation.WITHDRAWN:
        return _("You cancelled the game before it began.")
    return ""
