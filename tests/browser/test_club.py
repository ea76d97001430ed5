"""A club secretary, on a phone."""

from playwright.sync_api import expect

from tests.accounts.steps import PASSWORD
from tests.browser.accessibility import assert_accessible

MAKE_OWNER = (
    "from django.contrib.auth.models import User;"
    f"User.objects.create_superuser('Secretary', password='{PASSWORD}')"
)


def test_an_owner_invites_someone_by_touch_and_every_page_is_accessible(visit, server):
    assert server.run("shell", "-c", MAKE_OWNER).returncode == 0
    owner = visit("/desk/", has_touch=True)
    owner.fill("[name=login]", "Secretary")
    owner.fill("[name=password]", PASSWORD)
    owner.get_by_role("button", name="Log in").tap()
    owner.get_by_role("link", name="Invitations").tap()
    owner.get_by_role("button", name="Make a link").tap()
    link = owner.input_value("#link")
    assert_accessible(owner)

    newcomer = visit(link, has_touch=True, java_script_enabled=False)
    newcomer.fill("[name=username]", "Invited" * 5)
    for field in ("password1", "password2"):
        newcomer.fill(f"[name={field}]", PASSWORD)
    newcomer.get_by_role("button", name="Make my account").tap()
    expect(newcomer.get_by_text("You are logged in as")).to_be_visible()

    owner.reload()
    owner.locator("#admitted a").tap()
    expect(owner.locator("#role")).to_have_text("Member")
    assert_accessible(owner)
    for path in ("/desk/site/", "/desk/health/"):
        owner.goto(path)
        assert_accessible(owner)
