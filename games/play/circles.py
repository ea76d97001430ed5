"""Making a circle as its first game begins, and keeping it when a guest signs up."""

from django.db import IntegrityError, transaction
from django.db.models.functions import Greatest

from games.models import Circle, Game, Member, Player
from games.models.circle import lineup_of_people, people_in


def form(game: Game) -> None:
    """The players have all said yes to this game. Make them a circle if they chose each other."""
    chose_each_other = game.rematch_of_id or not game.is_among_strangers
    if chose_each_other and len(game.people) > 1:
        circle, is_new = Circle.objects.get_or_create(lineup=lineup_of_people(game.people))
        if is_new:
            Member.objects.bulk_create(Member(circle=circle, player_id=pk) for pk in game.people)


def move_lineups(guest: Player, account: Player) -> None:
    """Put the account in the guest's place in each of the guest's games, which are locked."""
    for lineup in set(guest.seats.exclude(game__lineup="").values_list("game__lineup", flat=True)):
        Game.objects.filter(lineup=lineup).update(lineup=_replaced(lineup, guest, account))


def move_circles(guest: Player, account: Player) -> None:
    for circle in Circle.objects.filter(members__player=guest).order_by("pk"):
        lineup = _replaced(circle.lineup or "", guest, account)
        if not lineup:
            circle.delete()  # The guest and the account were its only members.
            continue
        if account.pk in circle.people:
            circle.members.filter(player=guest).delete()
        else:
            circle.members.filter(player=guest).update(player=account)
        try:
            with transaction.atomic():
                Circle.objects.filter(pk=circle.pk).update(lineup=lineup)
        except IntegrityError:
            _join(circle, Circle.objects.get(lineup=lineup))


def _join(circle: Circle, kept: Circle) -> None:
    """Each member has read what they read in either, and hides it only if they hid both."""
    for member in circle.members.all():
        same = kept.members.filter(player=member.player_id)
        same.update(read_up_to=Greatest("read_up_to", member.read_up_to))
        if not member.hidden:
            same.update(hidden=False)
    circle.members.all().delete()
    Circle.objects.filter(joined_to=circle).update(joined_to=kept)
    Circle.objects.filter(pk=circle.pk).update(lineup=None, joined_to=kept)


def _replaced(lineup: str, guest: Player, account: Player) -> str:
    people = people_in(lineup) - {guest.pk} | {account.pk}
    _ids, colon, other_seats = lineup.partition(":")
    return f"{lineup_of_people(people)}{colon}{other_seats}" if colon or len(people) > 1 else ""
