"""Keep a small site made by this version: `python -m tests.released.freeze 1.1`.

Run it once for each release that has a new migration, and never touch an earlier one's folder.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.people import Person, play_out, soup
from tests.servers import Server, wait_for

PASSWORD = "a tree of three pyramids"


def sign_up(name, site):
    person = Person(name, site)
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert person.post("/accounts/signup/", **fields).status_code == 302
    return person


def step(people, turns):
    for _ in range(turns):
        for person in people:
            if (shown := person.look()).moves:
                person.move(shown.moves[-1], shown["turn"])
                break


def populate(site):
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

    return {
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
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        facts = populate(server.url)
        assert server.run("backup", str(release / "site.backup")).returncode == 0
    (release / "facts.json").write_text(json.dumps(facts, indent=2, ensure_ascii=False) + "\n")
