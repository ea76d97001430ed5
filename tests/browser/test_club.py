"""A club secretary, on a phone."""

from playwright.sync_api import expect

from tests.accounts.steps import PASSWORD
from tests.browser.accessibility import assert_accessible

MAKE_OWNER = (
    "from django.contrib.auth.models import User;"
    f"User.objects.create_superuser('Secretary', password='{PASSWORD}')"
)
MAKE_TOURNAMENT = f"""
from django.contrib.auth.models import User
from games.models import Player
from games.tournaments.plan import Plan, create
User.objects.create_superuser('Umpire', password='{PASSWORD}')
plan = Plan(name='Stinkers’ cup', system='swiss', rules='basic', first_to=1, clock=30, rounds=3)
print(create(Player.objects.create(name='Host'), plan).url)
"""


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


def test_a_tournament_is_reported_renamed_and_given_its_name_back(visit, server):
    made = server.run("shell", "-v0", "-c", MAKE_TOURNAMENT)
    player = visit(made.stdout.strip(), has_touch=True, java_script_enabled=False)
    player.fill("[name=name]", "Ann")
    player.get_by_role("button", name="Join").tap()
    player.get_by_role("link", name="Report this tournament").tap()
    player.fill("[name=reason]", "The name is rude")
    player.get_by_role("button", name="Send the report").tap()

    staff = visit("/desk/reports/", has_touch=True)
    staff.fill("[name=login]", "Umpire")
    staff.fill("[name=password]", PASSWORD)
    staff.get_by_role("button", name="Log in").tap()
    staff.get_by_role("link", name="Deal with this tournament").tap()
    for act, name in [("Rename it", "Tournament"), ("Give its name back", "Stinkers’ cup")]:
        staff.locator("summary", has_text=act).tap()
        staff.locator("details[open] [name=why]").fill("Club rules")
        assert_accessible(staff)
        staff.get_by_role("button", name=act).tap()
        expect(staff.locator("h1")).to_contain_text(name)
