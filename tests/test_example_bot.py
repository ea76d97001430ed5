import subprocess
import sys
from contextlib import contextmanager

import httpx

from tests.people import Person, play_out
from tests.servers import CHECKOUT, Server, wait_for


@contextmanager
def running_bot(*arguments, **env):
    command = [sys.executable, "-I", "-S", CHECKOUT / "examples/bot.py", *arguments]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as bot:
        try:
            yield bot
        finally:
            bot.kill()


def outcome(*arguments):
    with running_bot(*arguments) as bot:
        said = "".join(bot.communicate(timeout=60))
        return bot.returncode, said


def test_it_explains_itself():
    status, said = outcome("--help")
    assert (status, "--token" in said) == (0, True)
    status, said = outcome("my-game")
    assert (status, "not a game's link" in said) == (1, True)


def test_it_plays_with_a_token_through_its_own_restart_and_the_servers(tmp_path):
    with Server(tmp_path / "data") as server:
        guest = httpx.post(f"{server.url}/api/v1/guests", json={"name": "Robot"}, trust_env=False)
        token, red = guest.json()["token"], Person(site=server.url)
        link = server.url + red.create()
        assert "unauthorized" in outcome(link, "--token", "false")[1]
        with running_bot(link, f"--token={token}"):
            wait_for(lambda: red.look()["status"] != "waiting")
        assert '[Player2 "Robot"]' in red.get(f"{red.game_url}record.txt").text

        with running_bot(link, TREEHOUSE_TOKEN=token) as bot:
            wait_for(lambda: red.look()["to-move"] != "2")
            server.kill()
            assert bot.stderr.readline().startswith(f"Waiting for {server.url}")
            assert outcome(link, "--patience", "0")[1].startswith("Giving up")
            server.start()
            winners = play_out(red)["winners"]
            said = bot.communicate(timeout=60)[0]
        assert (bot.returncode, said) == (0, "I won.\n" if winners == "2" else "I did not win.\n")


def test_it_plays_a_whole_match(server):
    red = Person(site=server.url)
    with running_bot(server.url + red.create(first_to=3)) as bot:
        wait_for(lambda: red.look()["status"] != "waiting")
        while red.game_url:
            play_out(red)
            game = red.get(f"/api/v1{red.game_url[:-1]}").json()
            red.game_url = game["next_game"] and f"/games/{game['next_game']}/"
        said = bot.communicate(timeout=60)[0]
    assert max(game["match"]["scores"]) == 3
    assert said == ("I won.\n" if 2 in game["match"]["winners"] else "I did not win.\n")
