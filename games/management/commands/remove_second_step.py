from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.accounts import usernames
from games.models.transactions import writing


class Command(BaseCommand):
    help = "Remove an account's authenticator app, passkeys and recovery codes, if all are lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = usernames.find(username)
        if user is None:
            raise CommandError(f"No account is called {username}.")
        with writing():
            Authenticator.objects.filter(user=user).delete()
        self.stdout.write(f"{user.username} can now log in with the password alone.")
