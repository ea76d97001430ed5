from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from games import signals
from games.models import Player


@receiver(signals.guest_key_replaced)
def end_claims(guest: Player, **kwargs: Any) -> None:
    """Their tokens have stopped working, and the guest's list must say so."""
    guest.claims.open().update(ended_at=timezone.now())


@receiver(signals.player_merged)
def keep_unread_news(guest: Player, into: Player, **kwargs: Any) -> None:
    if since := Player.objects.values_list("claims_since", flat=True).get(pk=guest.pk):
        later = Q(claims_since=None) | Q(claims_since__gt=since)
        Player.objects.filter(later, pk=into.pk).update(claims_since=since)
