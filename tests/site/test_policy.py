import pytest


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/admin/login/", "/no/such/page/"])
def test_every_page_may_load_from_this_site_alone(client, db, path):
    assert set(client.get(path)["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
    }


def test_a_debugging_page_keeps_its_inline_styles(client, db, settings):
    settings.DEBUG = True
    assert "Content-Security-Policy" not in client.get("/no/such/page/")
    assert "Content-Security-Policy" in client.get("/")
