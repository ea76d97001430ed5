ENCODED = "application/x-www-form-urlencoded"


def test_a_million_quotes_are_refused_with_a_short_page(person):
    client, body = person().client, "record=" + "%22" * 1_000_000
    answer = client.post("/games/import/", body, ENCODED)
    assert (answer.status_code, len(answer.content) < 1_500_000) == (422, True)
