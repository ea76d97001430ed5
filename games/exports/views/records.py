"""Downloading and importing records."""

from datetime import timedelta
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import record
from games.drawing import words
from games.exports import personal_data, provenance
from games.exports.forms import ImportForm
from games.models import Game
from games.play import archive, history, importing
from games.refusals import BadField, Refusal
from games.web import lanes, limits
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.http import page_of
from games.web.identity import visitor

TEXT = "text/plain; charset=utf-8"
MAX_GAMES = 500
# Room for the largest paste that can be imported, with its arrows escaped.
MAX_BYTES_SHOWN_AGAIN = record.MAX_BYTES * 5 // 4
IMPORTS = limits.Limit("imports", 300, timedelta(minutes=10))
# A full-sized file becomes some 35,000 rows.
LARGE = 64 * 1024
LARGE_IMPORTS = limits.Limit("large-imports", 20, timedelta(hours=1))


@lanes.runs_in(lanes.STUDY)
@require_safe
def one_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    text = str(archive.record_of(game, game.moves.all()))
    return HttpResponse(text, TEXT, headers=_download(f"treehouse-{game_id}.txt"))


@lanes.runs_in(lanes.DOWNLOADS)
@require_safe
def your_games(request: HttpRequest) -> StreamingHttpResponse:
    player = visitor(request).player
    games = archive.played_by(player) if player else Game.objects.none()
    texts = (f"{archive.record_of(game, moves)}\n" for game, moves in archive.with_moves(games))
    return StreamingHttpResponse(texts, TEXT, headers=_download("treehouse-games.txt"))


@lanes.runs_in(lanes.DOWNLOADS)
@require_safe
def your_data(request: HttpRequest) -> StreamingHttpResponse:
    text = personal_data.export(visitor(request).player or visitor(request).barred)
    return StreamingHttpResponse(text, "application/json", headers=_download("treehouse-data.json"))


@lanes.runs_in(lanes.IMPORTS, "POST")
@require_http_methods(["GET", "HEAD", "POST"])
def import_games(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _import_page(request, ImportForm())
    form = ImportForm(request.POST, request.FILES)
    try:
        source = cleaned_or_refused(form)["source"]
        limit = LARGE_IMPORTS if len(source) > LARGE else IMPORTS
        limit.spend(limits.address(request))
        replays, skipped = _replays(source)
        player = visitor(request).player or visitor(request).named(_("Guest"))
    except Refusal as refusal:
        return refused(request, refusal, partial(_import_page, request, form, refusal))

    games = [importing.store(player, each, stages) for each, stages in replays]
    _tell_outcome(request, games, skipped)
    return redirect(games[0] if len(games) == 1 else request.path)


@lanes.runs_in(lanes.STUDY)
@require_POST
def remove_import(request: HttpRequest, game_id: str) -> HttpResponse:
    importing.remove(game_id, visitor(request).player)
    messages.success(request, _("The imported game was removed."))
    return redirect("import")


def _download(filename: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}


def _replays(source: str | bytes) -> tuple[list[tuple[record.Record, list[record.Stage]]], int]:
    """Check every game before any is stored, and count those that are skipped: with no turns."""
    replays, skipped = [], 0
    chains, versions = record.Chains(), record.Versions()
    try:
        for count, each in enumerate(record.read(source), 1):
            if count > MAX_GAMES:
                raise BadField(_("At most 500 games can be imported at once."))
            stages = importing.check(each)
            if each.secret:
                chains.follow(each)
            versions.add(each)
            if each.entries:
                replays.append((each, stages))
            else:
                skipped += 1
    except record.RecordError as error:
        raise BadField(error.message(_)) from None
    if conflict := next(iter(versions.conflicts().values()), None):
        raise BadField(conflict.message(_))
    if not replays:
        raise BadField(_("This record has no turns, so there is nothing to replay."))
    return replays, skipped


def _tell_outcome(request: HttpRequest, games: list[Game], skipped: int) -> None:
    count = len(games)
    if count > 1 or skipped:
        text = ngettext("%(count)s game was imported.", "%(count)s games were imported.", count)
        text %= {"count": count}
        if skipped:
            text += " " + ngettext(
                "%(count)s game was skipped, because it has no turns.",
                "%(count)s games were skipped, because they have no turns.",
                skipped,
            ) % {"count": skipped}
        messages.success(request, text)
    for game in games:
        if (comparison := provenance.compare(game)) and not comparison.same:
            text = _("The record of %(names)s differs from the game that was played on this site.")
        elif not comparison and provenance.differs_from_earlier_import(game):
            text = _("The record of %(names)s differs from one with the same dice in your imports.")
        else:
            continue
        messages.warning(request, text % {"names": words.listed(game.seats)})
        break


def _for_textarea(text: str) -> SafeString | None:
    """The text, escaped only where a textarea needs it. None if it is still too large to send."""
    size = len(text.encode(errors="replace")) + 4 * text.count("&") + 3 * text.count("<")
    if size > MAX_BYTES_SHOWN_AGAIN:
        return None
    return SafeString(text.replace("&", "&amp;").replace("<", "&lt;"))


def _import_page(
    request: HttpRequest, form: ImportForm, refusal: Refusal | None = None
) -> HttpResponse:
    player = visitor(request).player
    games = player.created_games.filter(imported=True) if player else Game.objects.none()
    page = page_of(request, games.order_by("-pk"), history.PAGE_SIZE)
    context = {
        "refusal": refusal,
        "pasted": _for_textarea(form["record"].data or ""),
        "page": page,
        "games": history.with_seats(page),
    }
    return render(request, "exports/import.html", context)
