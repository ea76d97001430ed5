import gzip

import pytest

pytestmark = pytest.mark.django_db


def test_a_compressed_page_is_whole_and_its_padding_varies_against_breach(client):
    answers = [client.get("/", headers={"Accept-Encoding": "gzip"}) for _ in range(12)]
    for answer in answers:
        assert gzip.decompress(answer.content).rstrip().endswith(b"</html>")
        assert int(answer["Content-Length"]) == len(answer.content)
        assert "Accept-Encoding" in answer["Vary"]
    paddings = {len(each.content) - len(each.content[10:].lstrip(b"a")) for each in answers}
    assert len(paddings) > 3


def test_a_browser_that_takes_no_gzip_gets_none(client):
    answer = client.get("/")
    assert "Content-Encoding" not in answer
    assert "Accept-Encoding" in answer["Vary"]
