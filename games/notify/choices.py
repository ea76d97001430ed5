"""What a player has chosen, as their pages show it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from games.accounts import addresses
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

    @cached_property
    def gets_resets(self) -> bool:
        """False for a guest, and for an address that an account took over from one."""
        return bool(self.player and self.player.user and addresses.confirmed(self.player.user))

    @property
    def address_to_confirm(self) -> str:
        is_account = self.player is not None and not self.player.is_guest
        from_guest = self.address if is_account and not self.gets_resets else ""
        return self.unconfirmed_address or from_guest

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
