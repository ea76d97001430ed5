from django.contrib import admin

from games.notify import failed
from games.notify.models import Delivery
from games.web.admin import ReadOnlyAdmin


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    """The outbox. A mail's text is never shown: it can hold a link that opens an account."""

    list_display = ["id", "channel", "to", "state", "tries", "error", "created_at", "due_at"]
    fields = ["channel", "to", "state", "tries", "error", "created_at", "due_at", "sent_at"]
    list_filter = ["state", "channel", ("error", admin.EmptyFieldListFilter)]
    list_select_related = ["player"]

    def to(self, delivery: Delivery) -> str:
        return failed.known_recipient(delivery) or str(delivery.player or "")
