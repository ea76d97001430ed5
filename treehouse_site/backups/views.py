"""The desk's page of backups. It is here because `games` cannot import what makes them."""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.contrib import messages
from django.core.files import locks
from django.core.management import CommandError
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import recent_login
from games.club import daily_backups, identity
from games.models.transactions import writing
from games.refusals import Conflict, Refusal
from games.web.errors import refused
from games.web.lanes import DOWNLOADS, runs_in
from games.web.staff import acting_user, owner_only
from treehouse_site.backups import saving

CHUNK_BYTES = 64 * 1024


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def backups(request: HttpRequest) -> HttpResponse:
    """A POST says that a copy has left the machine in some other way."""
    if request.method != "POST":
        return _page(request)
    with writing():
        daily_backups.note_copy_elsewhere()
        daily_backups.COPIED.log(acting_user(request))
    messages.success(request, _("The desk will remind you again in a month."))
    return redirect("desk")


@runs_in(DOWNLOADS)
@owner_only
@require_POST
@never_cache
@sensitive_post_parameters("password")
def download(request: HttpRequest) -> HttpResponseBase:
    try:
        recent_login.require(request)
        backup = _new_backup()
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, refusal))
    with writing():
        daily_backups.DOWNLOADED.log(acting_user(request))
    name = f"treehouse-{timezone.now():%Y-%m-%d}.backup"
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Content-Length": str(os.fstat(backup.fileno()).st_size),
    }
    return StreamingHttpResponse(_sent(backup), "application/octet-stream", headers=headers)


def _new_backup() -> BinaryIO:
    """An open file that is already deleted, so a download that breaks off leaves nothing behind."""
    try:
        with (settings.DATA_DIR / ".backup-lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)  # The daily backup deletes drafts that it finds.
            home = daily_backups.folder()
            home.mkdir(mode=0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=home, prefix=saving.DRAFT_PREFIX) as folder:
                with saving.noting_failure():
                    saving.back_up_from_server(file := Path(folder, "download.backup"))
                return file.open("rb")
    except (CommandError, Error, OSError) as error:
        text = _("The last try at a backup failed: %(cause)s") % {"cause": error}
        raise Conflict(text) from error


def _sent(backup: BinaryIO) -> Iterator[bytes]:
    """Only a download that gets to its end counts as a copy."""
    with backup:
        yield from iter(partial(backup.read, CHUNK_BYTES), b"")
    daily_backups.note_copy_elsewhere()


def _page(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context = {
        "refusal": refusal,
        "downloaded_at": identity.stored().backup_downloaded_at,
        "are_made_daily": daily_backups.are_made(),
        "password_needed": recent_login.password_needed(request),
    }
    return render(request, "club/backups.html", context)
