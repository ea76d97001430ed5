"""Keep a small site made by this version: `python -m tests.released.freeze 1.1`.

Run it once for each release that has a new migration, and never touch an earlier one's folder.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games import solver
from tests.accounts.second_step import App, recovery_codes
from tests.club.steps import upload
from tests.people import Person, play_out, soup
from tests.puzzles.solvers import BEST_ID, ROUTE_ID, Sheet
from tests.servers import Server, wait_for

PASSWORD = "a tree of three pyramids"
SETTINGS = {"TREEHOUSE_RATE_LIMITS": "off", "EMAIL_URL": "consolemail://"}


def send(person, path, **fields):
    response = person.post(path, **fields)
    assert response.status_code == 302, response.text
    return response.headers["Location"]


def api(person, path):
    return person.get(f"/api/v1{path.rstrip('/')}").json()


def sign_up(name, site, path="/accounts/signup/"):
    person = Person(name, site)
    send(person, path, username=name, password1=PASSWORD, password2=PASSWORD)
    return person


def step(people, turns):
    for _ in range(turns):
        for person in people:
            if (shown := person.look()).moves:
                person.move(shown.moves[-1], shown["turn"])
                break


def play_game(game, *people):
    for person in people:
        person.game_url = game
    play_out(*people)


def found_club(server):
    """An owner with a second step and a confirmed address, and the club's name and logo."""
    olive = sign_up("olive", server.url, re.search(r"/invite/\w+/", server.log)[0])
    club = {"name": "Klub Dąb", "welcome": "Fridays at six.", "contact": "club@example.org"}
    send(olive, "/desk/site/", language="en", **club)
    form = {"csrfmiddlewaretoken": olive.client.cookies["csrftoken"]}
    assert olive.client.post("/desk/site/logo/", data=form, files={"logo": upload()}).is_redirect
    send(olive, "/me/email/", email="olive@example.org")
    link = r"/(mail/confirm/t|accounts/confirm-email)/[^/\s]+/"
    send(olive, wait_for(lambda: re.search(link, server.log.replace("=\n", "")))[0])
    app = App.added_by(olive)
    return {
        **club,
        "invitation": server.run("invite", "--uses", "0", "--days", "0").stdout.split()[-1],
        "owner": {
            "login": "olive",
            "password": PASSWORD,
            "address": "olive@example.org",
            "app_key": app.key,
            "recovery_codes": recovery_codes(olive),
        },
    }


def play_matches(one, other):
    """One that is over, and one in its second game."""
    matches = []
    for most_games in (3, 1):
        other.join(one.create(first_to=2))
        link = soup(one.get(one.game_url)).select_one("a[href^='/matches/']")["href"]
        match = "/".join(link.split("/")[:3]) + "/"
        for _ in range(most_games):
            play_game(f"/games/{api(one, match)['games'][-1]}/", one, other)
        matches.append(match)
    return {match: api(one, match) for match in matches}


def hold_tournament(host, *others):
    """A league of three rounds that is over, with one result corrected by its organiser."""
    terms = {"system": "round-robin", "rules": "basic", "first_to": 1, "clock": 86400, "pause": 0}
    path = send(host, "/tournaments/new/", name="Winter league", **terms)
    people = [host, *others]
    for person in people:
        send(person, f"{path}join/", name=person.name)
    send(host, f"{path}start/")
    while (state := api(host, path))["status"] != "finished":
        for pairing in state["pairings"]:
            if not pairing["outcome"]:
                seated = [people[number - 1] for number in pairing["entrants"]]
                play_game(f"/games/{pairing['game']}/", *seated)
    first = state["pairings"][0]
    loser = 2 - first["entrants"].index(first["winner"])
    send(host, f"{path}rounds/1/tables/{first['table']}/", winner=loser, reason="Wrong table")
    wait_for(lambda: all(each["skill"] != 0.5 for each in api(host, path)["standings"]))
    return {path: api(host, path)}


def solve_puzzles(person):
    Sheet(person, "/puzzles/daily/").solve()
    Sheet(person, f"/puzzles/{ROUTE_ID}/").solve()
    Sheet(person, f"/puzzles/{BEST_ID}/").give_up()
    data = person.get("/me/data.json").json()
    return {name: rows for name, rows in data.items() if "puzzle" in name}


def populate(server):
    site, club = server.url, found_club(server)
    red, blue = sign_up("red", site), sign_up("blue", site)
    guest, other = Person('Żaneta "Ż" \\ 李', site), Person("Green", site)
    games = []

    def begin(host, *others, **fields):
        games.append(host.create(players=1 + len(others) + len(fields.get("bots", [])), **fields))
        for person in others:
            person.join(games[-1])
        return host, *others

    play_out(*begin(red, blue, rated="on", public="on"))
    assert red.post(f"{games[-1]}chat/", text="Dobra gra!").status_code == 302
    rematch = red.post(f"{games[-1]}rematch/").headers["Location"]
    blue.join(rematch)
    games.append(rematch)
    play_out(*begin(guest, bots=["medium", "easy"], rules="publisher"))
    step(begin(guest, other, red, blue), 5)
    assert other.resign().status_code == 302
    step(begin(guest, other, clock=7 * 86400), 3)
    games.append(guest.create(hotseat="on", names=["Violet"]))
    games.append(other.create())
    other.post(f"{games[-1]}cancel/")
    record = guest.get(f"{games[0]}record.txt").text
    games.append(guest.post("/games/import/", record=record).headers["Location"].split("turns")[0])
    assert guest.post("/me/email/", email="guest@example.org").status_code == 302
    wait_for(lambda: "%" in soup(red.get("/me/profile/")).get_text())

    matches = play_matches(blue, other)
    tournaments = hold_tournament(blue, guest, other, Person("Violet", site))
    games += [f"/games/{game}/" for match in matches.values() for game in match["games"]]

    return {
        "club": club,
        "matches": matches,
        "tournaments": tournaments,
        "puzzles": solve_puzzles(red),
        "records": {game: guest.get(f"{game}record.txt").text for game in games},
        "guest": {
            "cookie": guest.client.cookies["guest"],
            "recovery_link": soup(guest.get("/me/")).select_one("#recovery-link")["href"],
            "seats": {game: guest.look(game)["you"] for game in games},
        },
        "account": {
            "login": "red",
            "password": PASSWORD,
            "seats": {game: red.look(game)["you"] for game in games},
        },
        "api_token": guest.client.post("/api/v1/guests", json={"name": "Program"}).json()["token"],
    }


if __name__ == "__main__":
    release = Path(__file__).parent / sys.argv[1]
    release.mkdir()
    solver.prepare()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data"), SETTINGS) as server:
        facts = populate(server)
        assert server.run("backup", str(release / "site.backup")).returncode == 0
    (release / "facts.json").write_text(json.dumps(facts, indent=2, ensure_ascii=False) + "\n")
