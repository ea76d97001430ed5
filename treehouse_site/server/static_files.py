"""Static files under `treehouse`: hashed and compressed into the data folder, once a version."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

import brotli
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Libraries ship more than we load: of django-htmx, only htmx-2.min.js.
UNUSED = [".*", "*~", "*.map", "redoc*", "htmax-*", "htmx-4*", "htmx-2.js", "django_htmx/ext/*"]

CSS_URL = r"""(?P<matched>url\(["']?(?P<url>[^"')]*)["']?\))"""
# Django's own patterns for imports take half a minute over the libraries' bundles.
JS_IMPORT = r"""(?P<matched>(?P<keyword>\bfrom |\bimport[ (])["'](?P<url>\.\.?/[^"']+)["'])"""
# Indentation, and comments that begin a line. Both together are a sixth of the compressed size.
UNREAD = re.compile(rb"^[ \t]*(?://[^\n]*|/\*.*?\*/)?", re.MULTILINE | re.DOTALL)
CSS_IMPORT = re.compile(rb'@import url\("([\w.-]+)"\);')


class QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> Any:
        """Brotli's best takes seconds over the bundle of the API's docs, which no player loads."""
        return brotli.compress(data, quality=11 if len(data) < 100_000 else 5)


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = (("*.css", [CSS_URL]), ("*js/*.js", [(JS_IMPORT, '%(keyword)s"%(url)s"')]))
    # Each pass settles one more level of imports. Modules that import each other never settle.
    max_post_process_passes = 20

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A page asks for a dozen, and none changes while a process serves.
        self.url = cache(super().url)

    def _save(self, name: str, content: "File[bytes]") -> Any:
        """Store our own scripts and styles without comments, and with their `@import`s joined."""
        path = Path(name)
        if path.suffix in (".css", ".js") and apps.is_installed(f"games.{path.parts[0]}"):
            text = b"".join(content.chunks())
            text = UNREAD.sub(lambda found: b"\n" * found[0].count(b"\n"), text)
            content = ContentFile(CSS_IMPORT.sub(partial(self._imported, path.parent), text))
        return super()._save(name, content)

    def _imported(self, folder: Path, rule: re.Match[bytes]) -> bytes:
        """The sheet itself. In an early pass it may not be stored yet, and the rule stays."""
        sheet = Path(self.path(folder / rule[1].decode()))
        return sheet.read_bytes() if sheet.exists() else rule[0]

    def create_compressor(self, **options: Any) -> QuickCompressor:
        return QuickCompressor(**options)

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Compress only what pages link to, which is hashed, and leave out the admin's."""
        hashed = set(self.hashed_files.values())
        return super().compress_files(
            path for path in paths if path in hashed and not path.startswith("admin/")
        )


def collect() -> None:
    """Bring STATIC_ROOT up to date. Older hashed files stay, for pages that are still open."""
    stamp, fingerprint = Path(settings.STATIC_ROOT) / ".fingerprint", _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, ignore_patterns=UNUSED, verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    sources = {name: storage for finder in get_finders() for name, storage in finder.list(UNUSED)}
    for name in sorted(sources):
        digest.update(name.encode() + Path(sources[name].path(name)).read_bytes())
    return digest.hexdigest()
