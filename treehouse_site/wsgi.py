"""Django and the static files, as one WSGI application."""

import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.wsgi import get_wsgi_application
from whitenoise import WhiteNoise

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treehouse_site.settings")

_django = get_wsgi_application()

application: WSGIApplication
if settings.STATIC_COLLECTED:
    # Outside Django, whitenoise costs a page one dictionary look-up.
    application = WhiteNoise(
        _django,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )
else:
    application = StaticFilesHandler(_django)
