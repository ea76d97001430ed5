"""Draw the icons and the site's link preview again: `python -m scripts.draw_icons`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from games.drawing.picture import COLOURS, SHADES, table_png
from games.rules import Trio

IMAGES = Path(__file__).parent.parent / "games/web/static/web/img"
# Half the base, the tip and the foot of each piece: wider than a real tree, to read at 16 px.
TREE = [(21, 17, 56), (15, 11, 41), (9, 6, 26)]


def icon(*, your_turn: bool = False) -> str:
    ground, seat = ("gold", "1") if your_turn else ("ground-light", "3")
    shapes = [f'<rect width="64" height="64" rx="14" fill="{COLOURS[ground]}"/>']
    for (half, tip, foot), shade in zip(TREE, reversed(SHADES[seat]), strict=True):
        outline = f'stroke="{COLOURS["piece-edge"]}" stroke-width="1.5" stroke-linejoin="round"'
        shapes += [
            f'<path d="M32 {tip}L{32 + half} {foot}H{32 - half}z" fill="{shade}" {outline}/>',
            f'<path d="M32 {tip}L{32 + half} {foot}h{-half // 2}z" opacity=".17"/>',
        ]
    if your_turn:
        shapes.append(
            '<circle cx="51" cy="13" r="11" fill="#e23b38" stroke="#fff" stroke-width="3"/>'
        )
    start = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
    return "\n  ".join([start, *shapes]) + "\n</svg>\n"


def main() -> None:
    (IMAGES / "icon.svg").write_text(icon())
    (IMAGES / "icon-turn.svg").write_text(icon(your_turn=True))
    rows = Trio.parse("LMS"), Trio.parse("L MS")
    (IMAGES / "preview.png").write_bytes(table_png(Trio.parse("<L S M>"), rows))
    # A phone may crop an icon to a circle, so the drawing keeps to the middle.
    padded = f'<body style="margin:0;padding:11vw;background:{COLOURS["ground-light"]}">'
    pictures = [
        ("icon-32.png", 32, '<body style="margin:0">' + icon()),
        ("icon-turn-32.png", 32, '<body style="margin:0">' + icon(your_turn=True)),
        ("icon-192.png", 192, padded + icon()),
        ("icon-512.png", 512, padded + icon()),
    ]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, size, html in pictures:
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(html)
            page.screenshot(path=IMAGES / name, omit_background=True)


if __name__ == "__main__":
    main()
