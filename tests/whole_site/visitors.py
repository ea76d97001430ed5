"""A browser that follows redirects, fills in the forms that it is shown, and keeps a diary."""

from urllib.parse import urljoin

from django.test import Client
from django.utils import timezone

from games.models import Player
from games.web.credentials import Purpose, guest_for
from tests.people import soup

# What people type where a form leaves them free.
TYPED = ["", "Sam", "3", "Żaneta <b>&", "שלום", "e\u0301" * 30, "=1+1", "%", "x" * 70]


class Visitor:
    def __init__(self, name, diary, random):
        self.name, self.diary, self.random, self.client = name, diary, random, Client()
        self.last_seen = self.page = self.path = None
        # The labels of the choices in the forms that they have sent.
        self.answers = []

    def __repr__(self):
        return self.name

    @property
    def player(self):
        if user_id := self.client.session.get("_auth_user_id"):
            return Player.objects.filter(user_id=user_id).first()
        cookie = self.client.cookies.get("guest")
        return guest_for(cookie.value, Purpose.COOKIE) if cookie else None

    def open(self, path, **query):
        return self._arrive(path, self.client.get(path, query or None, follow=True))

    def send(self, path, **fields):
        self.diary.append(f"{self.name} sends {path} {fields}")
        return self._arrive(path, self.client.post(path, fields, follow=True))

    def submit(self, form, button=None, **typed):
        """Send a form of the present page, with any answer to each question that it asks."""
        questions = form.select("input[type=radio][required]")
        self.random.shuffle(questions)
        fields = _shown_values(form) | {each["name"]: each["value"] for each in questions} | typed
        if button and button.get("name"):
            fields[button["name"]] = button.get("value", "")
        path = urljoin(self.path, (button and button.get("formaction")) or form.get("action", ""))
        if form.get("method", "get").lower() == "get":
            return self.open(path, **fields)
        for choice in form.select("label input[type=radio]"):
            if fields.get(choice["name"]) == choice.get("value"):
                self.answers.append(" ".join(choice.find_parent("label").get_text().split()))
        fields.pop("csrfmiddlewaretoken", None)
        return self.send(path, **fields)

    def fill_in(self, path, **typed):
        """Open a page, and send its form that has these fields. False if it has none."""
        self.open(path)
        for form in self.page.select("main form"):
            if all(form.select_one(f"[name={name}]") for name in typed):
                return self.submit(form, **typed)
        return False

    def tap_at_random(self, forms=True):
        """Follow a link of the present page, or fill in one of its forms and press a button."""
        random = self.random
        links = self.page.select("main a[href^='/'], main a[href^='?']")
        buttons = self.page.select("main form button:not([type=button], [disabled])")
        if buttons and forms and random.random() < 0.6:
            button = random.choice(buttons)
            form = button.find_parent("form")
            return self.submit(form, button, **_random_values(form, random))
        path = urljoin(self.path, random.choice(links)["href"]) if links else "/"
        self.diary.append(f"{self.name} follows {path}")
        return self.open(path)

    def _arrive(self, path, response):
        """Return whether it went well. The client raises on a server error or a redirect loop."""
        assert response.status_code < 500, f"{path} gave {response.status_code}"
        for hop, _status in response.redirect_chain:
            path = urljoin(path, hop)
        self.last_seen = timezone.now()
        if "html" in response.get("Content-Type", ""):
            self.page, self.path = soup(response), path
        return response.status_code < 400


def _shown_values(form):
    values = {}
    for field in form.select("input[name], textarea[name]"):
        if field.get("type") not in ("checkbox", "radio", "file"):
            values[field["name"]] = field.get("value", field.get_text())
        elif field.has_attr("checked"):
            values[field["name"]] = field.get("value", "on")
    for field in form.select("select[name]:has(option)"):
        values[field["name"]] = (field.select_one("[selected]") or field.option).get("value", "")
    return values


def _random_values(form, random):
    values = {}
    for field in form.select("input[name], textarea[name], select[name]:has(option)"):
        if field.get("type") in ("hidden", "file") or random.random() < 0.6:
            continue
        if field.name == "select":
            values[field["name"]] = random.choice(field.select("option")).get("value", "")
        elif field.get("type") in ("checkbox", "radio"):
            values[field["name"]] = field.get("value", "on")
        else:
            values[field["name"]] = random.choice(TYPED)
    return values
