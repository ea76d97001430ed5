from tests.people import main_of


def text(element):
    return " ".join(element.get_text().split())


def said(response):
    return text(main_of(response).main)


def figure(written):
    """The number in a percentage or a signed figure. A lone dash is 0."""
    return float(written.replace("–", "0").replace("−", "-").rstrip("%"))


def figures(table):
    """A table's rows by their headings."""
    return {
        text(row.th): [figure(text(cell).split(":")[0]) for cell in row.select("td")]
        for row in table.select("tbody tr")
    }
