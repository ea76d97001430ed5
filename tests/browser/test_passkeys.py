"""Passkeys, with Chromium's virtual authenticator."""

from playwright.sync_api import expect

from tests.accounts.steps import PASSWORD

PHONE_WITH_A_PIN = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def test_a_passkey_is_added_and_then_logs_in_alone_or_after_the_password(visit, server):
    # A passkey belongs to a host name, never to an IP address.
    page = visit("/accounts/signup/", site=server.url.replace("127.0.0.1", "localhost"))
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": PHONE_WITH_A_PIN})

    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    def log_out_and_open_the_login_page():
        expect(page.get_by_role("heading", name="Keyholder")).to_be_visible()
        press("Log out")
        page.wait_for_url("/")
        page.goto("/accounts/login/?next=/me/")

    for name, value in {
        "username": "Keyholder",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    page.wait_for_url("/")
    page.goto("/accounts/second-step/")
    press("Add a passkey", "link")
    press("Make the passkey")
    expect(page.locator("#codes li")).to_have_count(10)
    page.goto("/me/")

    log_out_and_open_the_login_page()
    press("Log in with a passkey", "link")
    devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": False})
    press("Use my passkey")
    expect(page.get_by_text("No passkey was given")).to_be_visible()
    devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": True})
    press("Use my passkey")

    log_out_and_open_the_login_page()
    page.fill("[name=login]", "Keyholder")
    page.fill("[name=password]", PASSWORD)
    press("Log in")
    press("Use my passkey")
    expect(page.get_by_role("heading", name="Keyholder")).to_be_visible()


def test_the_address_that_the_server_prints_leads_to_one_where_passkeys_work(visit):
    page = visit("/accounts/login/passkey/")
    expect(page.get_by_role("button", name="Use my passkey")).to_have_count(0)
    page.get_by_role("link", name="localhost").click()
    expect(page.get_by_role("button", name="Use my passkey")).to_be_visible()
