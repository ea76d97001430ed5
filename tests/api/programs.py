"""Programs that use the site through its API."""

import json

from django.test import Client

from games.web.models.tokens import ApiToken


class Program:
    def __init__(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.token, self.client = token, Client(enforce_csrf_checks=True, headers=headers)

    @classmethod
    def guest(cls, name="Robot"):
        return cls(cls().post("guests", name=name).json()["token"])

    @classmethod
    def acting_for(cls, person):
        return cls(ApiToken.objects.issue(person.player))

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, **body):
        return self.send("POST", path, json.dumps(body))

    def post_with_key(self, key, path, **body):
        return self.send("POST", path, json.dumps(body), {"Idempotency-Key": key})

    def send(self, method, path, text="", headers=None):
        url = f"/api/v1/{path}"
        return self.client.generic(method, url, text, "application/json", headers=headers)


def refusal(response):
    """The status and code of an error, which must have the one shape."""
    assert response["Content-Type"] == "application/json"
    error = response.json()
    assert set(error) == {"code", "detail"}
    assert isinstance(error["detail"], str)
    return response.status_code, error["code"]
