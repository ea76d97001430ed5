from django.db.models.signals import post_save
from django.dispatch import receiver

from games import signals
from games.club.moderation import alerts, measures
from games.models import Player
from games.social.models.chat import Report


@receiver(post_save, sender=Report)
def tell_staff_of_a_report(instance: Report, created: bool, raw: bool, **kwargs: object) -> None:
    if created and not raw:
        alerts.tell_staff(instance)


@receiver(signals.player_merged)
def keep_a_guests_mute_and_notes(guest: Player, into: Player, **kwargs: object) -> None:
    if into.measures.exists():
        measures.update_player(into)


@receiver(signals.player_erased)
def forget_a_mute(player: Player, **kwargs: object) -> None:
    measures.update_player(player)
