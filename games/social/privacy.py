from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "chat blocked muted reports",
    _("Chat, blocks and reports"),
    _(
        "The players at a table can read its chat, there and in their other games with just each "
        "other. Staff see a message that is reported, with those before it, and who reported it. "
        "Nobody is told whom you block or mute. Deleting your account deletes your messages, "
        "blocks and mutes; a report that is still open keeps the reported words, without your name."
    ),
)
explain(
    "rating rating_changes",
    _("Your rating"),
    _("Anyone can see an account’s rating. It is kept, with its history, until the account goes."),
)
