from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.club import invitations
from games.club.forms import InvitationForm
from games.web import links
from treehouse_site.backups import databases
from treehouse_site.server import schema


class Command(BaseCommand):
    help = "Print a link by which someone can make an account. It is the last word printed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--uses", type=int, default=1, help="How many may use it. Default 1; 0 for no limit."
        )
        parser.add_argument(
            "--days",
            type=int,
            default=invitations.USUAL_DAYS,
            help="How long it works. Default %(default)s; 0 for no limit.",
        )
        parser.add_argument("--note", default="", help="Who it is for. Staff see this.")

    def handle(self, *args: Any, uses: int, days: int, note: str, **options: Any) -> None:
        form = InvitationForm({"uses": uses or None, "days": days or None, "note": note})
        if not form.is_valid():
            raise CommandError(" ".join(f"--{name}: {e[0]}" for name, e in form.errors.items()))
        if not (databases.exists() and schema.is_current()):
            raise CommandError(
                "This version of Treehouse has not run on this data: start it once, "
                "or set TREEHOUSE_DATA_DIR and DATABASE_URL as they are set for the server."
            )
        invitation = invitations.make(None, **form.cleaned_data)
        terms = f"uses: {uses or 'no limit'}, days: {days or 'no limit'}"
        self.stdout.write(f"Invitation ({terms}): {links.origin()}{invitation.get_absolute_url()}")
