import re
import select
import socket
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest

from tests.site.browsers import Browser, Match
from treehouse_site.server.bodies import BUDGET_BYTES

KIB = 1024


def first_line_of_answer(server, request: bytes, *, hang_up=False) -> bytes:
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(request)
        if hang_up:
            client.shutdown(socket.SHUT_WR)
        return client.makefile("rb").readline()


def test_a_large_body_is_refused_before_any_of_it_is_sent(server):
    head = b"POST /games/new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 65537\r\n\r\n"
    assert b" 413 " in first_line_of_answer(server, head)


def test_a_chunked_body_is_refused_as_it_passes_the_limit(server):
    head = b"POST /games/new/ HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    unfinished = b"10001\r\n" + b"x" * (64 * KIB + 1) + b"\r\n"
    assert b" 413 " in first_line_of_answer(server, head + unfinished)


def test_the_refusal_names_the_limit_to_people_and_to_programs(server):
    http, body = Browser(server.url).http, b"x" * 65 * KIB
    assert "64 KiB" in http.post(f"{server.url}/games/new/", content=body).text
    assert "64 KiB" in http.post(f"{server.url}/api/v1/games", content=body).json()["detail"]


def test_a_chunked_form_of_exactly_the_limit_is_read_whole(server):
    browser = Browser(server.url)
    browser.get("/")
    fields = (
        f"&name=Ada&players=2&rules=basic&csrfmiddlewaretoken={browser.http.cookies['csrftoken']}"
    )
    answer = browser.http.post(
        f"{server.url}/games/new/",
        content=iter([b"x" * (64 * KIB - len(fields)), fields.encode()]),
        headers={"Content-Type": "application/x-www-form-urlencoded"},
    )
    assert answer.is_redirect


def test_only_the_import_page_takes_a_large_record(server):
    assert Browser(server.url).post("/games/import/", record="<" * KIB * KIB).status_code == 422
    head = b"POST /games/import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4000000\r\n\r\n"
    assert b" 413 " in first_line_of_answer(server, head)


def test_a_form_that_is_cut_short_changes_nothing(server):
    match = Match.start(server.url)
    browser, table = match.mover()
    cookies = browser.http.cookies
    form = f"csrfmiddlewaretoken={cookies['csrftoken']}&turn=0&move={table.moves[0]}"
    request = (
        f"POST {match.path}move/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(form) + 1}\r\n"
        f"Cookie: {'; '.join(f'{name}={value}' for name, value in cookies.items())}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{form}"
    )
    first_line_of_answer(server, request.encode(), hang_up=True)
    assert browser.table(match.path).turn == 0
    assert b" 302 " in first_line_of_answer(server, f"{request}&".encode())


def test_slow_senders_do_not_hold_up_pages(server):
    slow = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(30)]
    for client in slow:
        client.sendall(b"POST /games/new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
    assert Browser(server.url).http.get(server.url, timeout=20).is_success
    for client in slow:
        client.close()


@pytest.mark.parametrize("target", ["/?q=żółw".encode(), b"/%ff%00", b"/static/%ff/../%00"])
def test_an_odd_address_is_no_server_error(server, target):
    line = first_line_of_answer(server, b"GET %b HTTP/1.1\r\nHost: localhost\r\n\r\n" % target)
    assert int(line.split()[1]) in (200, 400, 404)


def test_only_the_health_check_answers_to_any_host_name(server):
    stranger = Browser(server.url, Host="machine-7.test")
    assert stranger.get("/healthz").text == "ok\n"
    refused = stranger.get("/")
    assert refused.status_code == 400
    assert "SITE_URL" in refused.text
    assert Browser(server.url, Host=f"localhost:{server.port}").get("/").is_success


def test_scripts_styles_and_their_imports_are_hashed_compressed_and_cached_for_good(server):
    browser = Browser(server.url)
    page = browser.get(browser.create()).text
    waiting, seen = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', page)), set()
    assert any("htmx" in path for path in waiting)
    while waiting:
        seen.add(path := waiting.pop())
        answer = browser.get(path).raise_for_status()
        assert "immutable" in answer.headers["cache-control"], path
        assert len(answer.content) < 500 or answer.headers["content-encoding"] == "br", path
        imports = re.findall(r'(?:from|import)[ (]*"(\.[^"]+)"', answer.text)
        waiting |= {urljoin(path, name) for name in imports} - seen


def test_a_person_is_told_of_the_limit_on_a_page_in_their_language(server):
    http, polish = Browser(server.url).http, {"Accept-Language": "pl"}
    page = http.post(f"{server.url}/games/new/", content=b"x" * 65 * KIB, headers=polish)
    assert page.status_code == 413
    assert "limit wynosi tu 64 KiB" in page.text


def test_a_client_that_sends_all_before_it_reads_still_gets_the_refusal(server):
    size = 40 * KIB * KIB
    head = b"POST /desk/site/logo/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % size
    assert b" 413 " in first_line_of_answer(server, head + bytes(size))


def test_unfinished_uploads_are_dropped_while_a_move_and_an_honest_upload_get_in(server):
    match, size = Match.start(server.url), 3_000_000
    head = b"POST /games/import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % size
    with ExitStack() as connections:
        stalled = []
        for _ in range(BUDGET_BYTES // size + 5):
            client = socket.create_connection(("127.0.0.1", server.port), timeout=30)
            connections.enter_context(client).sendall(head + bytes(size - 1))
            stalled.append(client)
        answered, _, _ = select.select(stalled, [], [], 30)
        assert b" 503 " in answered[0].recv(20)
        match.move()
        assert Browser(server.url).post("/games/import/", record="<" * KIB * KIB).status_code == 422
