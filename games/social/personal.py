"""What becomes of a player's chat, blocks and rating when they merge or are erased."""

from django.db.models import Q

from games.models import Player
from games.models.blocks import Block, Mute
from games.models.chat import Message, Report
from games.models.ratings import Rating, RatingChange


def merge(guest: Player, into: Player) -> None:
    """Carry blocks and mutes over in both directions, so that signing up escapes none."""
    _move_pairs(Block, "blocker", "blocked", guest, into)
    _move_pairs(Mute, "muter", "muted", guest, into)
    Report.objects.filter(reporter=guest).update(reporter=into)
    Report.objects.filter(author=guest).update(author=into)


def erase(player: Player) -> None:
    """Only the words of a message that the admin has yet to judge are kept, without a name."""
    Report.objects.filter(Q(author=player) | Q(reporter=player), handled=True).delete()
    Report.objects.filter(author=player).update(author=None, author_name="")
    Report.objects.filter(reporter=player).update(reporter=None, reason="")
    Message.objects.filter(seat__player=player).delete()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    Mute.objects.filter(Q(muter=player) | Q(muted=player)).delete()
    Rating.objects.filter(player=player).delete()
    RatingChange.objects.filter(seat__player=player).delete()


def _move_pairs(model: type[Block | Mute], one: str, other: str, guest: Player, to: Player) -> None:
    for side, far_side in ((one, other), (other, one)):
        already = model.objects.filter(**{side: to}).values(far_side)
        pairs = model.objects.filter(**{side: guest}).exclude(**{far_side: to})
        pairs.exclude(**{f"{far_side}__in": already}).update(**{side: to})
