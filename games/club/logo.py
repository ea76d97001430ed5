"""Turning an uploaded picture into the site's logo. Only its pixels are kept.

Import this only where it is used: Pillow takes several megabytes.
"""

import warnings
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageColor, ImageOps, ImageStat, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from games.drawing.picture import COLOURS, HEIGHT, WIDTH
from games.refusals import BadField

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_SIDE, MIN_SIDE = 4096, 16
# A JPEG is decoded at a fraction of its size, so a phone's 108 megapixels cost little memory.
MAX_PHOTO_SIDE = 12_000
LARGEST_KEPT = 512
# Each variant's size, and the share of it that the logo fills. A phone may cut an icon round.
VARIANTS = {
    "mark": ((96, 96), 0.94),
    "icon-192": ((192, 192), 0.72),
    "icon-512": ((512, 512), 0.72),
    "preview": ((WIDTH, HEIGHT), 0.8),
}
PALE = 200  # of 255


def variants(upload: bytes) -> dict[str, bytes]:
    """A PNG for each variant. Raises `BadField`."""
    logo = _decode(upload)
    drawn_part = logo.getchannel("A").getbbox()
    if drawn_part is None:
        raise BadField(_("That picture is wholly transparent, so nobody would see it."))
    logo = logo.crop(drawn_part)
    ground = _ground_for(logo)
    return {name: _placed(logo, ground, *shape) for name, shape in VARIANTS.items()}


def _decode(upload: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture: Image.Image = Image.open(BytesIO(upload), formats=FORMATS)
        # Only the header has been read, so a decompression bomb is refused before it costs memory.
        longest = MAX_PHOTO_SIDE if isinstance(picture, JpegImageFile) else MAX_SIDE
        if max(picture.size) > longest or min(picture.size) < MIN_SIDE:
            raise _wrong_size()
        picture.draft(None, (LARGEST_KEPT, LARGEST_KEPT))
        if picture.mode == "I;16":  # Converting would clip its greys to white.
            picture = picture.point(lambda value: value / 256)
        picture = picture.convert("RGBA")
        picture.thumbnail((LARGEST_KEPT, LARGEST_KEPT))
        return ImageOps.exif_transpose(picture)
    except BadField:
        raise
    except Image.DecompressionBombError:
        raise _wrong_size() from None
    except UnidentifiedImageError:
        raise BadField(_("That file is not a PNG, JPEG, WebP or GIF picture.")) from None
    except Exception as error:  # Pillow's decoders raise many kinds for a broken file.
        raise BadField(_("That picture is damaged. Save it again, and send the copy.")) from error


def _wrong_size() -> BadField:
    message = _(
        "Each side of the picture must be from %(least)s to %(most)s pixels long. "
        "A JPEG photo can have up to %(photo)s."
    )
    return BadField(message % {"least": MIN_SIDE, "most": MAX_SIDE, "photo": MAX_PHOTO_SIDE})


def _ground_for(logo: Image.Image) -> tuple[int, ...]:
    """The logo's own background if it has one. Otherwise, one against which it shows."""
    alpha = logo.getchannel("A")
    if min(alpha.tobytes()) == 255:
        return tuple(logo.crop((0, 0, 1, 1)).tobytes()[:3])
    is_pale = ImageStat.Stat(logo.convert("L"), alpha).mean[0] > PALE
    return ImageColor.getrgb(COLOURS["ground" if is_pale else "cream"])


def _placed(
    logo: Image.Image, ground: tuple[int, ...], size: tuple[int, int], share: float
) -> bytes:
    scale = share * min(size[0] / logo.width, size[1] / logo.height)
    width, height = (max(1, round(side * scale)) for side in logo.size)
    fitted = logo.resize((width, height), Image.Resampling.LANCZOS)
    # A new image, so that no metadata of the upload, such as where a photo was taken, comes along.
    canvas = Image.new("RGB", size, ground)
    canvas.paste(fitted, ((size[0] - width) // 2, (size[1] - height) // 2), fitted)
    file = BytesIO()
    canvas.quantize(256).save(file, "PNG", optimize=True)
    return file.getvalue()
