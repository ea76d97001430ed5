import json
import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.notify.test_push import KNOWN, Browser
from tests.servers import wait_for

# A true subscription would be made at the browser maker's service. Its player has no game, so
# nothing is ever sent to this one.
SUBSCRIPTION = """
const made = { toJSON: () => (%s), unsubscribe: async () => true };
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? made : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribed = applicationServerKey.length;
  return made;
};
"""


def test_a_newcomer_confirms_an_address_and_takes_a_vacation_with_scripts_or_none(visit, server):
    for scripts in (True, False):
        check = assert_accessible if scripts else lambda page: None
        address, page = (
            f"{scripts}@example.org".lower(),
            visit("/me/notices/", java_script_enabled=scripts),
        )
        check(page)
        page.get_by_label("Your e-mail address").fill(address)
        page.get_by_role("button", name="Send a confirming link").click()
        link = re.compile(rf"To: {address}.*?(/mail/confirm/\S+)", re.DOTALL)
        page.goto(wait_for(lambda link=link: link.search(server.log))[1])
        check(page)
        page.get_by_role("button", name="Confirm this address").click()
        expect(page.get_by_role("heading", name="Your address is confirmed")).to_be_visible()
        page.goto("/me/notices/")
        expect(page.get_by_text(f"Game mail goes to {address}.")).to_be_visible()
        check(page)

        page.get_by_role("link", name="Take a vacation").click()
        page.get_by_label("Days away").fill("4")
        check(page)
        page.get_by_role("button", name="Start my vacation").click()
        expect(page.get_by_text("You have 26 days left")).to_be_visible()
        page.get_by_role("button", name="End my vacation now").click()
        expect(page.get_by_text("You have 29 days left")).to_be_visible()


def test_push_is_turned_on_shown_by_the_service_worker_and_turned_off(visit, server):
    page = visit("/me/notices/", permissions=["notifications"], service_workers="allow")
    page.add_init_script(SUBSCRIPTION % json.dumps({"endpoint": KNOWN, "keys": Browser().keys}))
    page.reload()
    turn_on = page.get_by_role("button", name="Notify me on this device")
    turn_on.click()
    expect(page.get_by_text("This one")).to_be_visible()
    expect(turn_on).to_be_hidden()
    assert page.evaluate("localStorage.subscribed") == "65"
    assert_accessible(page)

    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("1") and registrations)
    message = {"title": "Your turn", "body": "Blue: Passes", "url": "/games/", "tag": "/games/"}
    target = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}

    def shown():
        tools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(message)})
        page.wait_for_timeout(300)
        return page.evaluate("""async () => {
          const shown = await (await navigator.serviceWorker.ready).getNotifications();
          return shown.map(({ title, body, data }) => [title, body, data]);
        }""")

    assert wait_for(shown) == [["Your turn", "Blue: Passes", "/games/"]]
    page.get_by_role("button", name="Turn off").click()
    expect(turn_on).to_be_visible()


def test_a_browser_that_blocks_notifications_is_told_what_to_do(visit):
    page = visit("/me/notices/")
    page.evaluate("() => { Notification.requestPermission = async () => 'denied'; }")
    page.get_by_role("button", name="Notify me on this device").click()
    expect(page.locator("#alert")).to_contain_text("Notifications are blocked.")
