"""Hiding or replacing a player's name everywhere, and giving it back."""

import secrets
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import translation
from django.utils.translation import gettext as _

from games import names
from games.accounts import renaming, usernames
from games.club.moderation import acts, measures
from games.club.moderation.acts import Decision
from games.club.moderation.models import Measure
from games.models import Player, banned_names
from games.play import players
from games.refusals import BadField, Conflict

MAX_NAMES_LISTED = 12
SEATS_AT_ONCE = 500


def names_used(player: Player) -> list[str]:
    """Their present name, and then those on their seats, the latest first."""
    seats = player.seats.values("name").annotate(latest=Max("pk")).order_by("-latest")
    used = [player.name, *seats.values_list("name", flat=True)[:MAX_NAMES_LISTED]]
    return [name for name in dict.fromkeys(used) if names.chosen(name)]


def rename(player: Player, typed: str, to_ban: Collection[str], decision: Decision) -> None:
    """With nothing typed, the name is hidden behind one such as "Player 4821"."""
    with players.renaming(player):
        acts.check_may_act_on(decision.by, player)
        name = _clean(player, typed) if typed.strip() else _neutral_name(player)
        if name == player.name:
            raise BadField(_("That is their name already."))
        banned = banned_names.ban(player.pk, set(to_ban).intersection(names_used(player)))
        to_undo = {
            "was": player.user.username if player.user else player.name,
            "became": name,
            "was_guest": player.is_guest,
            "was_fixed": player.name_is_fixed,
            "seats": _seats_by_name(player),
            "banned": [row.pk for row in banned],
        }
        if player.user:
            renaming.change(player.user, name, by_staff=True)
        else:
            Player.objects.filter(pk=player.pk).update(name=name, name_is_fixed=True)
            player.seats.update(name=name)
        _number_shared_seats(player)
        measures.record(player, Measure.Kind.NAME, decision, to_undo=to_undo)
        decision.log(acts.RENAMED, player)


def give_back(measure: Measure, decision: Decision) -> list[str]:
    """The old name is allowed again. It is put back unless they have had another since."""
    player, before = measure.player, measure.to_undo
    with players.renaming(player):
        acts.check_may_act_on(decision.by, player)
        measures.forget(measure)
        if player.measures.filter(kind=Measure.Kind.NAME, pk__gt=measure.pk).exists():
            raise Conflict(
                _("Their name was changed again after that. Undo the later change first.")
            )
        player.banned_names.filter(pk__in=before["banned"]).delete()
        if (player.name, player.is_guest) != (before["became"], before["was_guest"]):
            outcome = _(
                "The old name is allowed again. They keep %(name)s, which they chose since."
            )
        elif _restore(player, before):
            outcome = _("They are called %(name)s again.")
        else:
            outcome = _("Someone else has taken the old name, so they are still called %(name)s.")
        decision.log(acts.RENAMING_UNDONE, player)
    return [outcome % {"name": player}]


def _restore(player: Player, before: dict[str, Any]) -> bool:
    """Put the name back, and each seat's. Return False if another account has it."""
    name = before["was"]
    if user := player.user:
        try:
            with transaction.atomic():
                former = user.former_usernames.filter(removed_by_staff=True)
                former.filter(text=usernames.fold(name)).delete()
                renaming.restore(user, name)
        except BadField:
            return False
    else:
        player.seats.filter(name=player.name).update(name=name)
        Player.objects.filter(pk=player.pk).update(name=name, name_is_fixed=before["was_fixed"])
    for name, ids in before["seats"].items():
        for start in range(0, len(ids), SEATS_AT_ONCE):
            player.seats.filter(pk__in=ids[start : start + SEATS_AT_ONCE]).update(name=name)
    return True


def _clean(player: Player, typed: str) -> str:
    if player.user:
        return renaming.clean(typed.strip(), player.user)
    return banned_names.clean_for_newcomer(typed)


def _neutral_name(player: Player) -> str:
    digits = 4
    while True:
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        with translation.override(player.language):
            name = _("Player %(number)s") % {"number": number}
        try:
            return name if player.is_guest else usernames.clean_new(name.replace(" ", ""))
        except ValidationError:
            digits += 1


def _seats_by_name(player: Player) -> dict[str, list[int]]:
    found = defaultdict(list)
    for pk, name in player.seats.values_list("pk", "name"):
        found[name].append(pk)
    return found


def _number_shared_seats(player: Player) -> None:
    """They also typed the names of those with whom they shared a device."""
    shared = player.seats.filter(game__hotseat=True, number__gt=1)
    with translation.override(player.language):
        for number in set(shared.values_list("number", flat=True)):
            shared.filter(number=number).update(name=_("Player %(number)s") % {"number": number})
