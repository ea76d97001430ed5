from ipaddress import ip_network

import pytest

from treehouse_site.server.proxies import client_address

TRUSTED = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]


def test_no_proxy_is_believed_unless_declared():
    assert client_address("127.0.0.1", "192.0.2.1", []) == "127.0.0.1"
    assert client_address("192.0.2.9", "192.0.2.1", TRUSTED) == "192.0.2.9"


@pytest.mark.parametrize(
    ("forwarded_for", "client"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("192.0.2.1, 10.1.1.1", "192.0.2.1"),
        ("192.0.2.1:5678", "192.0.2.1"),
        ("[2001:db8::1]:443", "2001:db8::1"),
        ("", "127.0.0.1"),
        ("192.0.2.1, unknown", "127.0.0.1"),
    ],
)
def test_a_trusted_proxy_names_the_client(forwarded_for, client):
    assert client_address("127.0.0.1", forwarded_for, TRUSTED) == client


def test_what_the_client_wrote_itself_is_ignored():
    assert client_address("127.0.0.1", "10.9.9.9, 198.51.100.7, 192.0.2.1", TRUSTED) == "192.0.2.1"


def test_a_proxy_is_known_on_a_dual_stack_socket():
    assert client_address("::ffff:127.0.0.1", "192.0.2.1", TRUSTED) == "192.0.2.1"
