"""A player's mailbox, devices and deliveries: in their data, at sign-up and at deletion."""

from games.accounts import addresses
from games.models import Player
from games.notify import mailboxes
from games.notify.models import Delivery, Device, Mailbox
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying

personal_data.register("mail", Mailbox, "player", "wanted address asked_address asked_at")
personal_data.register("devices", Device, "player", "endpoint created_at")
personal_data.register(
    "deliveries", Delivery, "player", "channel state tries created_at sent_at recipient subject"
)


def move_mailbox(rows: Rows, account: Player) -> None:
    """The account's own address and choices win. Unsubscribe links go on working.

    The guest's address gets no password resets until the account confirms it: anyone who had the
    recovery link could have set it.
    """
    guests = rows.all.first()
    if guests is None:
        return
    has_address = bool(account.user and addresses.confirmed(account.user))
    own = Mailbox.objects.get_or_create(
        player=account, defaults={"wanted": has_address or guests.wanted}
    )[0]
    if not (has_address or own.address):
        own.address = guests.address
        own.save(update_fields=["address"])
    own.guest_keys.create(key=guests.unsubscribe_key)


def move_notices(deliveries: Rows, account: Player) -> None:
    """A ready-made letter holds a link for the guest, so it goes with the guest."""
    deliveries.all.filter(letter__isnull=True, subject="").update(player=account)


def delete_deliveries(deliveries: Rows) -> None:
    """allauth's mails, such as resets, name no player, so they are found by their address."""
    if user := deliveries.player.user:
        for address in {addresses.confirmed(user), addresses.pending(user)} - {""}:
            mailboxes.delete_letters_to(address)
    deliveries.delete()


player_rows.register(
    Mailbox, "player", sign_up=move_mailbox, deletion=Rows.delete, tidying=Tidying.GOES_WITH_GUEST
)
player_rows.register(
    Device, "player", sign_up=Rows.move_to, deletion=Rows.delete, tidying=Tidying.GOES_WITH_GUEST
)
player_rows.register(
    Delivery,
    "player",
    sign_up=move_notices,
    deletion=delete_deliveries,
    tidying=Tidying.GOES_WITH_GUEST,
)
