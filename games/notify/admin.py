from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.notify import failed
from games.notify.models import Delivery, State


@admin.register(Delivery)
class DeliveryAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The outbox. A mail's text is never shown: it can hold a link that opens an account."""

    list_display = ["id", "channel", "to", "state", "tries", "error", "created_at", "due_at"]
    fields = ["channel", "to", "state", "tries", "error", "created_at", "due_at", "sent_at"]
    list_filter = ["state", "channel", ("error", admin.EmptyFieldListFilter)]
    list_select_related = ["player"]
    actions = ["try_now"]

    def to(self, delivery: Delivery) -> str:
        return failed.known_recipient(delivery) or str(delivery.player or "")

    @admin.action(description="Try the selected waiting deliveries now", permissions=["delete"])
    def try_now(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        count = deliveries.filter(state=State.WAITING).update(due_at=timezone.now())
        self.message_user(request, f"Now due: {count}.")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Delivery | None = None) -> bool:
        return False
