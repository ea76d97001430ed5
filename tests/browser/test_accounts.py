import re

from playwright.sync_api import expect

from tests.accounts.steps import PASSWORD, recovery_path, try_sign_up
from tests.browser.accessibility import assert_accessible
from tests.browser.tables import dealt, open_as, press_any, shows
from tests.people import Person
from tests.servers import wait_for


def press(page, name):
    page.locator("main").get_by_role("button", name=name).or_(
        page.locator("main").get_by_role("link", name=name)
    ).click()
    page.wait_for_load_state()


def start_game(page, name):
    page.goto("/games/new/")
    page.get_by_label("Your name").fill(name)
    press(page, "Start the game")
    expect(page.locator("#table")).to_have_attribute("data-you", "1")
    return page.url


def sign_up(page, username, email=""):
    page.get_by_label("Username").fill(username)
    page.get_by_label("E-mail address").fill(email)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, "Make my account")


def test_a_guest_carries_a_game_to_another_browser_and_into_an_account_with_no_script(
    visit, server
):
    phone, laptop = visit(java_script_enabled=False), visit(java_script_enabled=False)
    game = start_game(phone, "Ada")
    phone.goto("/me/")
    laptop.goto(phone.locator("a#recovery-link").inner_text())
    press(laptop, "Continue as Ada")
    laptop.goto("/accounts/signup/")
    sign_up(laptop, "Ада", "ada@example.org")
    for page, seat in [(laptop, "1"), (phone, "")]:
        page.goto(game)
        expect(page.locator("#table")).to_have_attribute("data-you", seat)
    link = wait_for(
        lambda: re.search(r"ada@example.org.*?(http\S+/mail/confirm/\S+)", server.log, re.S)
    )
    laptop.goto(link[1])
    press(laptop, "Confirm this address")
    expect(laptop.locator("main")).to_contain_text("Your address is confirmed")


def test_the_account_pages_are_accessible(visit):
    page = visit("/me/", permissions=["clipboard-read", "clipboard-write"])
    assert_accessible(page)
    start_game(page, "Grace")
    page.goto("/me/")
    assert_accessible(page)
    press(page, "Copy the link")
    expect(page.locator("[data-copy]")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == page.locator("a#recovery-link").get_attribute("href")
    for path in (link, "/accounts/login/", "/accounts/signup/"):
        page.goto(path)
        assert_accessible(page)
    sign_up(page, "no spaces")
    expect(page.get_by_label("Username")).to_have_attribute("aria-invalid", "true")
    assert_accessible(page)
    sign_up(page, "Grace")
    page.goto("/me/")
    page.get_by_label("What is it for?").fill("My bot")
    press(page, "Make a token")
    expect(page.locator("#token")).to_contain_text("treehouse_")
    assert_accessible(page)
    for path in ("/me/", "/accounts/delete/"):
        page.goto(path)
        assert_accessible(page)


def test_the_api_docs_list_every_call_and_load_nothing_from_other_sites(visit, server):
    page, requested = visit("/me/"), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs")
    assert requested
    assert all(url.startswith(server.url) for url in requested)
    for methods in page.request.get("/api/v1/openapi.json").json()["paths"].values():
        for call in methods.values():
            expect(page.locator(f"#{call['operationId']}")).to_contain_text(call["summary"])
    assert_accessible(page)


def test_signing_up_in_mid_game_leaves_the_table_where_it_was(visit):
    page = visit(reduced_motion="reduce")
    game = start_game(page, "Edith")
    place = page.locator("#table").bounding_box()["y"]
    page.goto("/accounts/signup/")
    sign_up(page, "Edith")
    expect(page).to_have_url(game)
    expect(page.locator(".notice.success")).to_contain_text("logged in as Edith")
    assert page.locator("#table").bounding_box()["y"] == place
    expect(page.locator(".notice.success")).to_be_hidden()


def test_an_open_table_goes_on_after_signing_up_in_another_tab(visit, server):
    page = open_as(visit, dealt(server)[0])
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/signup/")
    sign_up(other_tab, "Hedy")
    chat = page.locator("#chat-sheet > summary")
    chat.click()
    page.get_by_label("Your message").fill("Still here")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#chat li")).to_contain_text("Still here")
    chat.click()
    press_any(page)
    shows(page, turn=1)


def test_a_login_on_a_borrowed_phone_needs_an_answer_and_a_no_gives_the_phone_back(visit, server):
    try_sign_up(Person(site=server.url), "Borrower")
    grandmother = Person("Grandmother", site=server.url)
    grandmother.create()
    page = visit(recovery_path(grandmother), has_touch=True, java_script_enabled=False)
    page.get_by_role("button", name="Continue as Grandmother").tap()
    page.wait_for_url("/games/")
    page.goto("/accounts/login/?next=/me/")
    page.fill("[name=login]", "Borrower")
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Log in").tap()
    expect(page.get_by_label("Yes, those games are mine")).to_be_focused()
    page.get_by_text("No, that is someone else").tap()
    page.get_by_role("button", name="Log in").tap()
    expect(page.get_by_role("heading", name="Borrower")).to_be_visible()
    page.get_by_role("button", name="Log out").tap()
    page.wait_for_url("/")
    page.goto("/me/")
    expect(page.get_by_role("heading", name="Grandmother")).to_be_visible()
