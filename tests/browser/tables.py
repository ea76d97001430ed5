"""Sitting down and playing in a real browser."""

import re
from functools import cache
from itertools import count

from playwright.sync_api import expect

from games.rules import ALL_TRIOS, Action, ways
from tests.people import NAMES, Person

# For each step: the pieces to pick up, and the move.
LESSON = [
    ("LMS", "TIP own L> M> S>"),
    ("MS", "HOP own L MS"),
    ("S", "SWAP own L M S"),
    ("M", "AIM own <L S M>"),
    ("L", "DIG own LMS"),
    ("L", "DIG house S M L"),
]
# The same for the game that ends the lesson.
LESSON_GAME = [("L", "AIM house L> M S>"), ("LMS", "TIP own L> M> S>"), ("M", "AIM own L> M S>")]


def table(page):
    return page.locator("#table")


def shows(page, **data):
    for name, value in data.items():
        expect(table(page)).to_have_attribute(f"data-{name}", str(value))


def at_rest(page):
    expect(table(page)).not_to_have_class(re.compile("guarded|telling"))


def sit_down(visit, players=2, **options):
    """Pages in separate browser contexts, in seat order, at a game that has begun."""
    host = visit("/games/new/", **options)
    host.get_by_label("Your name").fill(NAMES[0])
    host.get_by_label(str(players), exact=True).check()
    host.get_by_role("button", name="Start the game").click()
    pages, link = [host], host.locator("#link").input_value()
    for seat, name in enumerate(NAMES[1:players], 2):
        pages.append(page := visit(link, **options))
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join the game").click()
        shows(page, you=seat)
    return pages


def open_as(visit, person, path=None, **options):
    """The person's game, in a browser that has their cookies."""
    cookies = [
        {"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}
        for name, value in person.client.cookies.items()
    ]
    return visit(
        path or person.game_url, person.site, storage_state={"cookies": cookies}, **options
    )


def dealt(server, rolls=("TIP", "HOP", "SWAP", "WILD"), players=2, **fields):
    """People at a game whose first roll is one of these, with the one to move first."""
    while True:
        # New people each time, as the last may be on a fast clock.
        people = [Person(name, server.url) for name in NAMES[:players]]
        url = people[0].create(players=players, **fields)
        for person in people[1:]:
            person.join(url)
        if (shown := people[0].look())["roll"] in rolls:
            first = int(shown["to-move"]) - 1
            return people[first:] + people[:first]


def one_roll_from_a_win(server, hit, **fields):
    """People at a game whose mover, who comes first, needs a roll and has it (`hit`) or not."""
    people = dealt(server, **fields)
    while True:
        shown = people[0].look()
        needs = shown.element.select_one(".moving")["data-wins-on"].split()
        if needs and (shown["roll"] in needs) == hit:
            return people
        people[0].move(towards_the_house(shown.moves, shown.rows["house"]), shown["turn"])
        people = (
            people[::-1] if people[0].look()["status"] == "playing" else dealt(server, **fields)
        )


def throw_the_die(page):
    """If it waits to be thrown, as it does when the roll could win."""
    if page.locator(".throwing .throw").count():
        page.locator(".throw button").click()
        expect(page.locator(".throwing")).to_have_count(0)


def press(page, move):
    """Play a move by its picture. On a wild roll, its action has to be chosen first."""
    page.wait_for_load_state()  # Until the scripts have run, a wild roll's actions do nothing.
    throw_the_die(page)
    button = page.locator(f'button[name=move][value="{move}"]')
    if page.locator(".wild").count() and page.locator("#sound").is_visible():  # So, with scripts.
        action, target, _ = move.split(" ", 2)
        page.locator(f".wild [data-action={action}]").click()
        if target == "house" and not button.is_visible():
            page.locator(".in-house").click()
    # Scrolling may bring it under the last tap, and only a frame later does taps.js hold it.
    button.scroll_into_view_if_needed()
    button.click()


def press_any(page):
    press(page, page.locator("button[name=move]").first.get_attribute("value"))


def from_menu(page, link):
    page.locator("#menu > summary").click()
    page.locator("#menu").get_by_role("link", name=link).click()


def play_to_the_end(pages, before_turn=lambda page: None):
    turn = 0
    while True:
        for page in pages:
            before_turn(page)
            shows(page, turn=turn)
            expect(table(page)).not_to_have_attribute("data-status", "waiting")
        if table(pages[0]).get_attribute("data-status") == "finished":
            return
        mover = pages[int(table(pages[0]).get_attribute("data-to-move")) - 1]
        house = mover.locator("[data-row=house]").get_attribute("data-trio")
        moves = mover.locator("button[name=move]").evaluate_all("all => all.map(b => b.value)")
        move = towards_the_house(moves, house)
        press(mover, move)
        turn += 1
        shows(mover, turn=turn)


@cache
def within(steps, house):
    """The trios from which the House is at most this many moves away."""
    if not steps:
        return {house}
    nearer = within(steps - 1, house)
    return nearer | {
        trio.text
        for trio in ALL_TRIOS
        if any(way.result.text in nearer for a in Action for way in ways("basic", a, trio))
    }


def towards_the_house(moves, house):
    """The move that ends nearest the House, which keeps a game to a few dozen turns."""
    if "PASS" in moves:
        return "PASS"
    own = [move for move in moves if " own " in move]
    return next(m for n in count() for m in own if m.split(" ", 2)[2] in within(n, house))
