from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.study.stored import table_for
from games.study.strategy import RULES, Strategy
from games.study.views.waiting import needs_the_solver


@require_safe
@needs_the_solver
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "study/strategy.html", {"strategy": Strategy(table_for(RULES))})
