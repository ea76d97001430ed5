"""The shipped nginx configuration, with TLS, before a real server."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.servers import CHECKOUT, Server, accepts, free_port, wait_for
from tests.site.browsers import Browser, Match, events

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (NGINX and sys.platform == "linux"), reason="Needs nginx, and all of 127.0.0.0/8."
)


def configure(folder: Path, *, site_port: int, http_port: int, https_port: int) -> None:
    shipped = (CHECKOUT / "deploy/nginx.conf").read_text()
    for theirs, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{site_port}",
        "listen 80;": f"listen 127.0.0.1:{http_port};",
        "listen 443 ": f"listen 127.0.0.1:{https_port} ",
        "/etc/letsencrypt/live/treehouse.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert theirs in shipped
        shipped = shipped.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{shipped} }}"
    )
    certificate = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
        "-keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    url = f"https://127.0.0.1:{port}"
    with Server(
        folder / "data", {"SITE_URL": url, "TREEHOUSE_TRUSTED_PROXIES": "127.0.0.1"}
    ) as site:
        configure(folder, site_port=site.port, http_port=free_port(), https_port=port)
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                wait_for(lambda: accepts(port))
                yield SimpleNamespace(url=url, site=site, folder=folder)
            finally:
                nginx.terminate()


def test_a_game_is_played_over_https_and_its_events_are_not_held_back(proxy):
    match = Match.start(proxy.url)
    with events(proxy.url, match.path) as versions:
        version = next(versions)
        match.move()
        assert next(versions) == version + 1
    browser = match.browsers[0]
    assert {cookie.secure for cookie in browser.http.cookies.jar} == {True}
    assert "max-age" in browser.get("/").headers["strict-transport-security"]


def test_rate_limits_see_the_real_client_and_only_through_a_trusted_proxy(proxy):
    def counters():
        count = "print(RateWindow.objects.count())"
        return int(proxy.site.run("shell", "-v0", "-c", count).stdout)

    def create_game(url, source, lie):
        transport = httpx.HTTPTransport(local_address=source, verify=False)
        token = "x" * 32
        headers = {"X-Forwarded-For": lie, "Origin": proxy.url, "Cookie": f"csrftoken={token}"}
        form = {"name": "Ada", "players": 2, "rules": "basic", "csrfmiddlewaretoken": token}
        with httpx.Client(transport=transport, headers=headers, timeout=60) as client:
            assert client.post(f"{url}/games/new/", data=form).status_code == 302

    before = counters()
    create_game(proxy.url, "127.0.0.2", "")
    for_one_client = counters() - before
    for lie in ("192.0.2.1", "192.0.2.2"):
        create_game(proxy.url, "127.0.0.2", lie)
        create_game(proxy.url, "127.0.0.3", lie)
        create_game(proxy.site.url, "127.0.0.4", lie)
    assert counters() - before == 3 * for_one_client > 0


def test_a_trusted_proxy_that_reports_plain_http_gets_a_redirect(proxy):
    answer = Browser(proxy.site.url, X_Forwarded_Proto="http").get("/games/")
    assert answer.headers["location"] == f"{proxy.url}/games/"


def test_no_log_holds_a_secret_link(proxy):
    browser = Browser(proxy.url, Referer=f"{proxy.url}/me/t/s3cret/")
    for path in ("/me/t/s3cret/", "/accounts/password/reset/key/1-s3cret/", "/?next=/t/s3cret/"):
        browser.get(path)
    browser.http.post(f"{proxy.url}/me/t/s3cret/")
    access = proxy.folder / "treehouse.access.log"
    wait_for(lambda: "POST /me/t/[hidden]" in access.read_text())
    for log in proxy.folder.glob("*.log"):
        assert "s3cret" not in log.read_text()
