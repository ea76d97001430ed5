"""Draw the home-screen icons and the chat preview again: `python scripts/draw_icons.py`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from games.drawing import art, svg
from games.rules import Trio

STATIC = Path(__file__).parent.parent / "games" / "web" / "static"


def icon() -> str:
    # A phone may crop an icon to a circle, so the drawing keeps to the middle.
    drawing = (STATIC / "img" / "icon.svg").read_text()
    return f'<body style="margin:0;padding:9vw;background:#1c6b4f">{drawing}'


def preview() -> str:
    trios = {"1": "LMS", "house": "<L S M>", "2": "L MS"}
    rows = "".join(
        f'<div class="seat-{seat}" style="flex:1;margin:0 -25px">'
        f"{svg.drawing(Trio.parse(text))}</div>"
        for seat, text in trios.items()
    )
    return (
        f"<style>{(STATIC / 'css' / 'site.css').read_text()}</style>{art.sprite()}"
        '<div style="height:630px;padding:70px 40px 0 10px;background:var(--felt)">'
        f'<div style="display:flex">{rows}</div>'
        '<h1 style="margin-top:70px;font-size:120px;text-align:center">Treehouse</h1></div>'
    )


def main() -> None:
    pictures = [
        ("icon-192.png", 192, 192, icon()),
        ("icon-512.png", 512, 512, icon()),
        ("preview.png", 1200, 630, preview()),
    ]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, width, height, html in pictures:
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(html)
            page.screenshot(path=STATIC / "img" / name)


if __name__ == "__main__":
    main()
