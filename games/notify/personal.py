"""A player's mailbox, devices and deliveries: in their data, at sign-up and at deletion."""

from django.db.models import Q

from games.accounts import addresses
from games.accounts.models import Mailbox, new_link_key
from games.models import Player
from games.notify.models import Delivery, Device
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying

personal_data.register(
    "mail", Mailbox, "player", "wanted address gets_resets asked_address asked_at"
)
personal_data.register("devices", Device, "player", "endpoint created_at")
personal_data.register(
    "deliveries", Delivery, "player", "channel state tries created_at sent_at recipient subject"
)


def move_mailbox(rows: Rows, account: Player) -> None:
    """An account's own address wins. Links that were sent to the guest go on working.

    What the guest gave gets game mail but no password resets, until the account asks for it too.
    """
    guests = rows.all.select_for_update().first()
    if guests is None:
        return
    own = addresses.locked_mailbox(account)
    if own.address in ("", guests.address):
        own.wanted = own.wanted and guests.wanted
    if not (own.address or own.asked_address):
        own.asked_address, own.asked_at = guests.asked_address, guests.asked_at
        own.asked_as_guest, own.confirm_key = True, guests.confirm_key
        rows.all.update(confirm_key=new_link_key())  # It is unique.
    own.address = own.address or guests.address
    own.save()
    own.guest_keys.create(key=guests.unsubscribe_key)


def move_deliveries(deliveries: Rows, account: Player) -> None:
    """Of the ready-made letters, only one that confirms an address outlives the guest."""
    confirming = Q(letter__to__0=addresses.mailbox_of(deliveries.player).asked_address)
    deliveries.all.filter(Q(letter__isnull=True, subject="") | confirming).update(player=account)


def delete_mailbox(rows: Rows) -> None:
    """Mail such as a reset names no player, so it is found by its address."""
    for address in rows.all.exclude(address="").values_list("address", flat=True):
        to_it = Q(letter__to__0=address) | Q(recipient=address)
        Delivery.objects.filter(to_it, player=None).delete()
    rows.delete()


player_rows.register(
    Mailbox,
    "player",
    sign_up=move_mailbox,
    deletion=delete_mailbox,
    tidying=Tidying.GOES_WITH_GUEST,
)
player_rows.register(
    Device, "player", sign_up=Rows.move_to, deletion=Rows.delete, tidying=Tidying.GOES_WITH_GUEST
)
player_rows.register(
    Delivery,
    "player",
    sign_up=move_deliveries,
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
