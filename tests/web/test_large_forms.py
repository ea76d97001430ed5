import tracemalloc
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from games.web.large_forms import decode_if_large

ENCODED = "application/x-www-form-urlencoded"


@pytest.mark.parametrize("shift", range(3))
def test_a_large_form_is_decoded_as_django_would(rf, shift):
    body = (
        urlencode({"a": "x" * shift + 'ż "+&%\n' * 9000, "b": ["", "1"]}, doseq=True) + "&&c&d=%f"
    )
    request = rf.post("/", body, ENCODED)
    decode_if_large(request)
    assert "_post" in vars(request)
    assert (QueryDict(body), {}) == (request.POST, request.FILES)


def test_a_million_quotes_are_refused_in_little_memory(person):
    client, body = person().client, "record=" + "%22" * 1_000_000
    client.post("/games/import/", "record=%22", ENCODED)  # Loading the code is not counted.
    tracemalloc.start()
    answer = client.post("/games/import/", body, ENCODED)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (answer.status_code, len(answer.content) < 1_500_000) == (422, True)
    assert peak < 50_000_000
