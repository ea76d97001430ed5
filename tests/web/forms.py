"""A form as a browser holds it: sent, sent again, and with answers that may get lost."""

from copy import deepcopy

from django.core.files import File
from django.test import Client

from tests.people import soup


class Form:
    """Its hidden fields come from a real page. CSRF is enforced."""

    def __init__(self, person, path, **fields):
        page = soup(person.get("/rules/"))
        hidden = page.select("input[name=once], input[name=csrfmiddlewaretoken]")
        self.path, self.fields = path, {each["name"]: each["value"] for each in hidden} | fields
        self.person, self._cookies = person, deepcopy(person.client.cookies)

    def send_and_lose_answer(self, cookies=None, **options):
        """Send it with the cookies that the browser had when the page was shown."""
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(self._cookies if cookies is None else cookies)
        for value in self.fields.values():
            if isinstance(value, File):
                value.seek(0)
        return client.post(self.path, self.fields, **options)

    def send(self, **options):
        """Send it with the browser's cookies as they are now, and keep those of the answer."""
        response = self.send_and_lose_answer(self.person.client.cookies, **options)
        self.person.client.cookies.update(response.cookies)
        return response


def outcome(response):
    """All of an answer that decides where a person lands, and as whom."""
    cookies = {name: cookie.OutputString() for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.get("HX-Redirect"), cookies
