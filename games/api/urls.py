from typing import cast

from django.urls import URLPattern, include, path, re_path

from games.api import reference
from games.api.root import ROUTERS, api
from games.web import lanes
from games.web.api.errors import json_for_wrong_methods, no_such_route
from games.web.repeats.calls import honouring_key

calls = [
    # django-ninja's view of the bare root would answer in HTML.
    *(call for call in cast(list[URLPattern], api.urls[0]) if call.name != "api-root"),
    path("openapi.json", reference.openapi, name="api-openapi"),
    path("docs", reference.docs, name="api-docs"),
]
# django-ninja serves all the operations at one path by one view, which needs the lanes of them all.
_operations_beside = {
    operation.view_func.__name__: at_path.operations
    for router in ROUTERS.values()
    for at_path in router.path_operations.values()
    for operation in at_path.operations
}
for call in calls:
    call.callback = json_for_wrong_methods(honouring_key(call.callback))
    for operation in _operations_beside.get(call.name or "", ()):
        lanes.add_rules(call.callback, lanes.rules_of(operation.view_func))

urlpatterns = [path("api/v1/", include([*calls, re_path("", no_such_route)]))]
