"""What a player has chosen, as their pages show it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from games.accounts import addresses
from games.accounts.models import Mailbox
from games.models import Player
from games.models.vacations import Vacation
from games.notify import devices
from games.notify.models import Device
from games.play import vacations


@dataclass
class Choices:
    player: Player | None

    @cached_property
    def mailbox(self) -> Mailbox:
        return addresses.mailbox_of(self.player) if self.player else Mailbox()

    @property
    def lacks_resets(self) -> bool:
        """Whether this account's address is one that it took over from a guest."""
        is_account = self.player is not None and not self.player.is_guest
        return bool(is_account and self.mailbox.address and not self.mailbox.gets_resets)

    @property
    def address_to_confirm(self) -> str:
        return self.mailbox.asked_address or (self.mailbox.address if self.lacks_resets else "")

    @property
    def addresses(self) -> list[str]:
        """The waiting one first."""
        both = (self.mailbox.asked_address, self.mailbox.address)
        return list(dict.fromkeys(filter(None, both)))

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
