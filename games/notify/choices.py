"""What a player has chosen, as their pages show it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from games.models import Player
from games.models.vacations import Vacation
from games.notify import devices, mailboxes
from games.notify.models import Device, Mailbox
from games.play import vacations


@dataclass
class Choices:
    player: Player | None

    @cached_property
    def mailbox(self) -> Mailbox | None:
        return mailboxes.mailbox_of(self.player) if self.player else None

    @cached_property
    def address(self) -> str:
        return mailboxes.confirmed_address(self.mailbox) if self.mailbox else ""

    @cached_property
    def unconfirmed_address(self) -> str:
        return mailboxes.unconfirmed_address(self.mailbox) if self.mailbox else ""

    @property
    def by_mail(self) -> bool:
        return bool(self.address and self.mailbox and self.mailbox.wanted)

    @cached_property
    def devices(self) -> list[tuple[Device, str]]:
        """Each with the name of its browser."""
        found = self.player.devices.order_by("created_at") if self.player else ()
        return [(device, devices.browser_of(device.endpoint)) for device in found]

    @cached_property
    def vacation(self) -> Vacation | None:
        return vacations.current(self.player) if self.player else None

    @cached_property
    def vacation_days_left(self) -> int:
        return vacations.days_left(self.player) if self.player else vacations.DAYS_A_YEAR
