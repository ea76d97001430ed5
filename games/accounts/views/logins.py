from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts import logins
from games.accounts.forms import EndLoginForm
from games.refusals import BadField


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def your_logins(request: HttpRequest) -> HttpResponse:
    others = logins.others(request)
    if request.method != "POST":
        context = {"others": others, "user_agent": request.headers.get("User-Agent", "")}
        return render(request, "accounts/logins.html", context)
    form = EndLoginForm(request.POST)
    if not form.is_valid():
        raise BadField
    if (chosen := form.cleaned_data["end"]) == "all":
        logins.end(others)
        messages.success(request, _("You are now logged in only here."))
    else:
        logins.end([login for login in others if login.pk == int(chosen)])
        messages.success(request, _("That browser is logged out."))
    return redirect("logins")
