"""A real finger. Mouse events hide that a browser cancels a drag in order to scroll."""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Open the page with `has_touch=True`."""

    def __init__(self, page):
        self.devtools = page.context.new_cdp_session(page)

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, locator):
        self.at = centre(locator)
        self._send("touchStart", self.at)

    def slide_to(self, locator, steps=5):
        (x, y), (to_x, to_y) = self.at, centre(locator)
        for step in range(1, steps + 1):
            self.at = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
            self._send("touchMove", self.at)

    def up(self):
        self._send("touchEnd")

    def tap(self, locator):
        self.down(locator)
        self.up()

    def drag(self, piece, landing):
        self.down(piece)
        self.slide_to(landing)
        self.up()
