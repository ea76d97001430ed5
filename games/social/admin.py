from typing import TYPE_CHECKING

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games import names
from games.models.player import profile_url
from games.social.models.chat import Report
from games.social.reports import close, said_before
from games.web.staff import acting_user

if TYPE_CHECKING:
    ReportModelAdmin = admin.ModelAdmin[Report]
else:
    ReportModelAdmin = admin.ModelAdmin

# The admin asks for no reason, so the log says where the act was done.
WHY = "/admin/"


@admin.register(Report)
class ReportAdmin(ReportModelAdmin):
    list_display = ["created_at", "kind", "sender", "words", "complaint", "handled"]
    list_select_related = ["author__user"]
    list_filter = ["handled"]
    ordering = ["handled", "-created_at"]
    search_fields = ["author_name", "text"]
    readonly_fields = [
        "kind",
        "words",
        "sender",
        "author",
        "sent_at",
        "game",
        "said_before",
        "reporter",
        "complaint",
        "created_at",
    ]
    fields = [*readonly_fields, "handled"]
    actions = ["dismiss", "remove_messages"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def sender(self, report: Report) -> SafeString:
        """An account's username, whatever name it had typed."""
        author = report.author
        if author and author.user:
            return format_html(
                '<a href="{}"><bdi>{}</bdi></a>',
                profile_url(author.user.username),
                names.shown(author.user.username),
            )
        text = "<bdi>{}</bdi> (guest)" if author else "<bdi>{}</bdi>"
        return format_html(text, names.shown(report.author_name))

    @admin.display(description="Message")
    def words(self, report: Report) -> SafeString:
        return format_html("<bdi>{}</bdi>", names.shown(report.text))

    @admin.display(description="Reason")
    def complaint(self, report: Report) -> SafeString:
        return format_html("<bdi>{}</bdi>", names.shown(report.reason))

    def said_before(self, report: Report) -> SafeString:
        return format_html_join(
            "",
            "<div><bdi>{}</bdi>: <bdi>{}</bdi></div>",
            ((m.seat.own_name, str(m)) for m in said_before(report)),
        )

    @admin.action(description="Mark as handled", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        close(reports, acting_user(request), WHY)

    @admin.action(description="Remove the messages, and mark as handled", permissions=["change"])
    def remove_messages(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        close(reports, acting_user(request), WHY, remove_messages=True)
