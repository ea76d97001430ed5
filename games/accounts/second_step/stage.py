from allauth.mfa.stages import AuthenticateStage
from django.http import HttpRequest


class SecondStepStage(AuthenticateStage):  # type: ignore[misc]
    def is_resumable(self, request: HttpRequest) -> bool:
        """The login page always starts afresh.

        allauth would send the browser back to an unfinished second step. That step may have been
        removed since, or be that of whoever used the browser before.
        """
        return False
