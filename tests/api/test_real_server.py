import subprocess
import sys

import httpx

from tests.people import Person, play_out
from tests.servers import CHECKOUT, wait_for


def start_bot(link):
    # With no site-packages, so that it can use nothing but the standard library.
    command = [sys.executable, "-I", "-S", CHECKOUT / "examples/bot.py", link, "Robot"]
    return subprocess.Popen(
        command, env={}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def test_the_example_bot_joins_a_link_and_plays_it_out(server):
    red = Person(site=server.url)
    link = server.url + red.create()
    with start_bot(link) as bot:
        try:
            wait_for(lambda: red.look()["status"] != "waiting")
            winners = play_out(red)["winners"]
            said = bot.communicate(timeout=60)[0]
        finally:
            bot.kill()
    assert (bot.returncode, said) == (0, "I won.\n" if winners == "2" else "I did not win.\n")
    with start_bot(link) as latecomer:
        assert "game-full" in latecomer.communicate(timeout=60)[0]
    assert latecomer.returncode == 1


def test_a_body_that_is_too_large_gets_the_same_error_shape(server):
    response = httpx.post(
        f"{server.url}/api/v1/guests", json={"name": "x" * 70_000}, trust_env=False
    )
    assert (response.status_code, set(response.json())) == (413, {"code", "detail"})
    assert response.json()["code"] == "too-large"
