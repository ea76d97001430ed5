"""The shipped nginx configuration, with TLS, before a real server."""

import os
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.post_office import make_certificate
from tests.servers import CHECKOUT, Server, accepts, free_port, wait_for
from tests.site.browsers import Browser, Match, events

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (NGINX and sys.platform == "linux"), reason="Needs nginx, and all of 127.0.0.0/8."
)


def has_ipv6() -> bool:
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def written_for(nginx_folder: Path) -> str:
    env = os.environ | {"PATH": f"{nginx_folder}:{os.environ['PATH']}"}
    return subprocess.check_output(
        [CHECKOUT / "deploy/nginx-site", "club.test"], env=env, text=True
    )


def configure(folder: Path, *, site_port: int, http_port: int, https_port: int) -> None:
    shipped = written_for(Path(NGINX).parent)
    ipv6 = "listen [::1]" if has_ipv6() else "# "
    for theirs, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{site_port}",
        "listen 80;": f"listen 127.0.0.1:{http_port};",
        "listen 443 ": f"listen 127.0.0.1:{https_port} ",
        "listen [::]:80;": f"{ipv6}:{http_port};",
        "listen [::]:443 ": f"{ipv6}:{https_port} ",
        "/etc/letsencrypt/live/club.test": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert theirs in shipped
        shipped = shipped.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{shipped} }}"
    )
    make_certificate(folder)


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
                yield SimpleNamespace(url=url, site=site, folder=folder, port=port)
            finally:
                nginx.terminate()


def test_nginx_has_no_warning_about_it(proxy):
    command = [NGINX, "-t", "-p", proxy.folder, "-c", "nginx.conf", "-e", "stderr"]
    checked = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "[warn]" not in checked.stderr


@pytest.mark.parametrize("address", ["127.0.0.1", "::1"])
def test_http2_is_offered(proxy, address):
    if address == "::1" and not has_ipv6():
        pytest.skip("This machine has no IPv6.")
    context = ssl.create_default_context(cafile=proxy.folder / "fullchain.pem")
    context.set_alpn_protocols(["h2", "http/1.1"])
    plain = socket.create_connection((address, proxy.port), timeout=30)
    with context.wrap_socket(plain, server_hostname="127.0.0.1") as secure:
        assert secure.selected_alpn_protocol() == "h2"


@pytest.mark.parametrize(
    ("version", "lines"),
    [
        ("1.24.0 (Ubuntu)", ["listen 443 ssl http2;", "listen [::]:443 ssl http2;"]),
        ("1.25.1", ["http2 on;"]),
        ("1.100.0", ["http2 on;"]),
    ],
)
def test_http2_is_spelled_as_each_version_wants(tmp_path, version, lines):
    (tmp_path / "nginx").write_text(f"#!/bin/sh\necho 'nginx version: nginx/{version}' >&2")
    (tmp_path / "nginx").chmod(0o700)
    written = [line.partition("#")[0].strip() for line in written_for(tmp_path).splitlines()]
    assert [line for line in written if "http2" in line] == lines


def test_a_game_is_played_over_https_and_its_events_are_not_held_back(proxy):
    match = Match.start(proxy.url)
    with events(proxy.url, match.path) as versions:
        version = next(versions)
        match.move()
        assert next(versions) == version + 1
    browser = match.browsers[0]
    assert {cookie.secure for cookie in browser.http.cookies.jar} == {True}
    assert "max-age" in browser.get("/").headers["strict-transport-security"]


def test_a_body_of_any_size_is_judged_by_the_site_and_not_by_nginx(proxy):
    http, logo = Browser(proxy.url).http, f"{proxy.url}/desk/site/logo/"
    assert http.post(logo, content=bytes(10 * 1024**2)).status_code == 403  # It has no CSRF token.
    refused = http.post(logo, content=bytes(40 * 1024**2))
    assert (refused.status_code, "the limit here is 20 MB" in refused.text) == (413, True)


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
    browser.get("/invite/s3cret/")
    browser.http.post(f"{proxy.url}/me/t/s3cret/")
    access = proxy.folder / "treehouse.access.log"
    wait_for(lambda: "POST /me/t/[hidden]" in access.read_text())
    for log in proxy.folder.glob("*.log"):
        assert "s3cret" not in log.read_text()
