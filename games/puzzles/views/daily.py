from datetime import date

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.puzzles import daily, local_time
from games.puzzles.questions import NoSuchPuzzle, Question, as_text, from_text
from games.puzzles.screen import Screen, Stage
from games.puzzles.sharing import share_text
from games.puzzles.views.answering import answering_player, read_try, show
from games.study.views.waiting import needs_the_solver
from games.web import links
from games.web.http import HtmxRequest
from games.web.identity import visitor


@require_safe
@needs_the_solver
def today(request: HtmxRequest) -> HttpResponse:
    return play(request, local_time.now_for(request).date())


@require_http_methods(["GET", "HEAD", "POST"])
@needs_the_solver
def of_day(request: HtmxRequest, text: str) -> HttpResponse:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise NoSuchPuzzle from None
    if day < daily.FIRST_DAY:
        raise NoSuchPuzzle
    if not daily.is_open(day):
        raise NoSuchPuzzle(_("That day has not begun yet, so its puzzle is still a secret."))
    return play(request, day)


def play(request: HtmxRequest, day: date) -> HttpResponse:
    """The form names its day, so a page left open past midnight answers what it shows."""
    question, now = Question.of(daily.puzzle_of(day)), local_time.now_for(request)
    tried, action = read_try(request, question), reverse("puzzle-of-day", args=[day.isoformat()])
    if request.method == "POST" and tried.ended:
        result = daily.record(answering_player(request), day, tried.line, now)
    else:
        result = daily.result_of(visitor(request).player, day)
    player, is_today = visitor(request).player, day == now.date()
    start = reverse("daily-puzzle") if is_today else action
    context: dict[str, object] = {}
    if result.finished_at:
        last = from_text(result.tries[-1]) if result.tries else ()
        screen, streak = (
            Screen.after(question, last, start, action),
            daily.streak_at(player, now),
        )
        context = {
            "streak": streak,
            "share_text": share_text(result, streak.current if is_today else 0),
            "share_url": links.absolute(request, action),
            "is_guest": player is None or player.is_guest,
        }
    elif tried.ended and as_text(tried.line) in result.tries:
        screen = Screen(question, Stage.WRONG, tried.line, tried.added_to(action), action)
        streak = daily.streak_of(player, min(day, now.date()), daily.offset_of(now))
        context = {"streak_at_stake": daily.is_in_time(day, now) and streak.current}
    elif tried.line and not tried.ended:
        screen = Screen(question, Stage.ASKING, tried.line, tried.added_to(action), action)
    else:
        screen = Screen(question, Stage.ASKING, (), start, action)
    return show(
        request,
        "daily",
        screen,
        title=_("Daily puzzle"),
        result=result,
        is_today=is_today,
        is_tomorrow=day == now.date() + daily.DAY,
        is_early=day > now.date(),
        today=now.date() if request.path == reverse("daily-puzzle") else None,
        tries_left=daily.TRIES - len(result.tries),
        **context,
    )
