"""The Content-Security-Policy header."""

from csp.constants import HEADER
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property

from games.web.middleware import Middleware


class PolicyMiddleware(Middleware):
    """django-csp's own builds the policy for each answer. Ours has no nonce, and never changes."""

    @cached_property
    def policy(self) -> str:
        return str(build_policy())

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if not (settings.DEBUG and response.status_code in (404, 500)):  # They have inline styles.
            response[HEADER] = self.policy
        return response
