import json

import pytest
from django.db import OperationalError

from treehouse_site.views import server_error


def answer_to(error, request):
    try:
        raise error
    except Exception:
        return server_error(request)


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [(OperationalError("gone"), 503, "unavailable"), (KeyError("ours"), 500, "server-error")],
)
def test_the_api_fails_in_its_own_shape(rf, error, status, code):
    response = answer_to(error, rf.get("/api/v1/games"))
    assert (response.status_code, json.loads(response.content)["code"]) == (status, code)


def test_a_fault_in_the_code_gets_the_error_page_with_no_database(rf):
    response = answer_to(KeyError("ours"), rf.get("/"))
    assert response.status_code == 500
    assert b"<h1" in response.content
