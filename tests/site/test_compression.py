import gzip

import pytest

pytestmark = pytest.mark.django_db


def test_a_compressed_page_is_the_same_page(client):
    packed = client.get("/api/v1/docs", headers={"Accept-Encoding": "gzip, br"})
    assert packed["Content-Encoding"] == "gzip"
    assert "Accept-Encoding" in packed["Vary"]
    assert int(packed["Content-Length"]) == len(packed.content)
    plain = client.get("/api/v1/docs")
    assert "Content-Encoding" not in plain
    assert "Accept-Encoding" in plain["Vary"]
    assert len(gzip.decompress(packed.content)) == len(plain.content)


def test_the_length_of_a_page_varies_more_than_a_guessed_secret_would_change_it(client):
    pages = [client.get("/rules/", headers={"Accept-Encoding": "gzip"}) for _ in range(20)]
    lengths = [len(page.content) for page in pages]
    assert max(lengths) - min(lengths) > 30
