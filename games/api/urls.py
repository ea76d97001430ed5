from typing import cast

from django.urls import URLPattern, include, path, re_path

from games.api import reference
from games.api.root import api
from games.web.api.errors import json_for_wrong_methods, no_such_route
from games.web.repeats.calls import honouring_key

calls = [
    # django-ninja's view of the bare root would answer in HTML.
    *(call for call in cast(list[URLPattern], api.urls[0]) if call.name != "api-root"),
    path("openapi.json", reference.openapi, name="api-openapi"),
    path("docs", reference.docs, name="api-docs"),
]
for call in calls:
    call.callback = json_for_wrong_methods(honouring_key(call.callback))

urlpatterns = [path("api/v1/", include([*calls, re_path("", no_such_route)]))]
