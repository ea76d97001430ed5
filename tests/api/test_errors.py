import pytest

from tests.api.programs import Program, refusal

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
@pytest.mark.parametrize("path", ["", "nothing", "games/", "games/a/b/c", "docs/", "a%0Ab"])
def test_an_unknown_route_is_a_json_404(method, path):
    assert refusal(Program().send(method, path)) == (404, "no-such-route")


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [("GET", "guests", "POST"), ("PUT", "games/x", "GET"), ("POST", "openapi.json", "GET, HEAD")],
)
def test_a_wrong_method_is_a_json_405(method, path, allowed):
    response = Program().send(method, path)
    assert (*refusal(response), response["Allow"]) == (405, "wrong-method", allowed)


@pytest.mark.parametrize(
    "body", ["{", "name=Red", b"\xff\xfe\xff", "[" * 50_000, "9" * 9_000], ids=range(5)
)
def test_a_body_that_is_not_json_is_a_400(body):
    assert refusal(Program().send("POST", "guests", body)) == (400, "bad-request")


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "null",
        "7",
        "{}",
        *(f'{{"name": {n}}}' for n in ("7", '" "', r'"\u0000"', r'"\ud800"')),
    ],
)
def test_json_of_the_wrong_shape_is_a_422(body):
    assert refusal(Program().send("POST", "guests", body)) == (422, "bad-field")


@pytest.mark.parametrize("query", ["page=0", f"page={'9' * 30}", "status=%00", "waiting_for_you=x"])
def test_a_bad_query_is_a_422(query):
    assert refusal(Program.guest().send("GET", f"games?{query}")) == (422, "bad-field")


def test_a_query_of_too_many_fields_is_a_400():
    assert refusal(Program.guest().send("GET", "games?" + "a=1&" * 2000)) == (400, "bad-request")
