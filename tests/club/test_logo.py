import random
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageFile, PngImagePlugin

from games.club import logo
from games.refusals import BadField
from games.web import site
from tests.accounts.steps import text
from tests.club.steps import encoded, upload
from tests.people import soup

BLUE = Image.new("RGB", (64, 32), "blue")


def opened(data):
    return Image.open(BytesIO(data))


def pixel(data, place=(48, 48)):
    return opened(logo.variants(data)["mark"]).convert("RGB").getpixel(place)


def claiming_size(side):
    """A tiny PNG whose header says that it is huge."""
    png = encoded(BLUE)
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_logo_reaches_the_masthead_the_preview_and_the_manifest(change_site, person):
    assert change_site("/desk/site/logo/", logo=upload()).status_code == 302
    visitor = person()
    page, icons = soup(visitor.get("/")), visitor.get("/manifest.webmanifest").json()["icons"]
    preview = page.select_one('meta[property="og:image"]')["content"]
    paths = [page.select_one(".brand img")["src"], preview, icons[0]["src"], icons[-1]["src"]]
    sizes = [opened(visitor.get(path).content).size for path in paths]
    assert sizes == [(96, 96), (1200, 630), (192, 192), (512, 512)]

    change_site("/desk/site/logo/", logo=upload(encoded(Image.new("RGB", (20, 20), "red"))))
    assert site.current().logo_url not in ("", paths[0])
    change_site("/desk/site/logo/remove/")
    assert "/logo/" not in visitor.get("/").text


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGBA", "PNG"), ("P", "GIF"), ("RGB", "WEBP"), ("CMYK", "JPEG"), ("LA", "PNG")],
)
def test_each_format_keeps_its_colour(mode, kind):
    grey = Image.new("RGB", (64, 32), (102, 102, 102)).convert(mode)
    assert pixel(encoded(grey, kind)) == pytest.approx((102, 102, 102), abs=4)


def test_sixteen_bit_grey_is_not_turned_white():
    assert pixel(encoded(Image.new("I;16", (32, 32), 100 * 256))) == (100, 100, 100)


def test_a_photo_is_turned_upright_and_loses_all_but_its_pixels():
    photo, exif = BLUE.copy(), Image.Exif()
    photo.paste("white", (32, 0, 64, 32))
    exif.update({0x0112: 6, 0x010E: "At home"})  # On its side, with a description.
    data = encoded(photo, "JPEG", exif=exif) + b"<script>"
    assert pixel(data, (48, 80)) == pytest.approx((255, 255, 255), abs=8)
    for png in logo.variants(data).values():
        assert (opened(png).info, b"At home" in png, b"<script>" in png) == ({}, False, False)


@pytest.mark.parametrize("kind", ["JPEG", "MPO"])
def test_a_phones_photo_of_24_megapixels_and_over_4_mb_becomes_an_upright_logo(
    change_site, person, kind
):
    photo, exif = Image.new("L", (5712, 4284)), Image.Exif()
    photo.paste(255, (2856, 0, 5712, 4284))
    exif[0x0112] = 6
    second_view = {"save_all": True, "append_images": [BLUE]} if kind == "MPO" else {}
    data = encoded(photo, kind, exif=exif, **second_view) + bytes(5 * 1024**2)
    assert change_site("/desk/site/logo/", logo=upload(data)).status_code == 302
    mark = opened(person().get(site.current().logo_url).content).convert("L")
    assert [round(mark.getpixel((48, y)) / 255) for y in (16, 80)] == [0, 1]


@pytest.mark.parametrize(("colour", "on_dark"), [("white", True), ("black", False)])
def test_a_transparent_logo_gets_a_ground_on_which_it_shows(colour, on_dark):
    cross = Image.new("RGBA", (60, 60))
    cross.paste(colour, (20, 0, 40, 60))
    cross.paste(colour, (0, 20, 60, 40))
    assert (max(pixel(encoded(cross), (10, 10))) < 100) == on_dark


@pytest.mark.parametrize("side", [4097, 12_000, 100_000])
def test_a_decompression_bomb_is_refused_before_it_is_unpacked(side, monkeypatch):
    bomb = claiming_size(side)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda self: pytest.fail("Unpacked"))
    with pytest.raises(BadField, match="from 16 to 4096 pixels"):
        logo.variants(bomb)


def text_bomb():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("note", "a" * 5_000_000, zip=True)
    return encoded(BLUE, pnginfo=notes)


@pytest.mark.parametrize(
    ("make", "status", "complaint"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", 422, "not a PNG"),
        (lambda: b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 20 20", 422, "not a PNG"),
        (lambda: encoded(BLUE, "TIFF"), 422, "not a PNG"),
        (lambda: encoded(BLUE)[:60], 422, "damaged"),
        (text_bomb, 422, "damaged"),
        (lambda: encoded(Image.new("RGBA", (20, 20))), 422, "transparent"),
        (lambda: encoded(BLUE) + bytes(20 * 1024**2), 413, "20 MB"),
    ],
)
def test_a_bad_file_is_refused_and_the_old_logo_stays(change_site, make, status, complaint):
    change_site("/desk/site/logo/", logo=upload())
    before = site.current()
    answer = change_site("/desk/site/logo/", logo=upload(make()))
    assert (answer.status_code, site.current()) == (status, before)
    assert complaint in text(answer)


@pytest.mark.parametrize("kind", logo.FORMATS)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(kind, monkeypatch):
    monkeypatch.setattr(logo, "VARIANTS", {"mark": logo.VARIANTS["mark"]})
    rng, whole, refused = random.Random(1), encoded(BLUE, kind), 0
    for _ in range(40):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert pixel(bytes(data))
        except BadField:
            refused += 1
    assert refused
