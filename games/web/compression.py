import secrets
from gzip import GzipFile
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

# Half the CPU time of Django's level 6, for a page that is about 8% larger.
LEVEL = 3
# Django leaves a shorter answer as it is.
SHORTEST = 200


class QuickGZipMiddleware(GZipMiddleware):
    """Compresses HTML at a lower level, for which Django has no setting. It does the rest."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if (
            isinstance(response, HttpResponse)
            and len(response.content) >= SHORTEST
            and response.get("Content-Type", "").startswith("text/html")
            and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
            and not (response.has_header("Content-Encoding") or response.has_header("ETag"))
        ):
            response.content = self._compress(response.content)
            response["Content-Length"] = len(response.content)
            response["Content-Encoding"] = "gzip"
            patch_vary_headers(response, ["Accept-Encoding"])
        return super().process_response(request, response)

    def _compress(self, content: bytes) -> bytes:
        """As in Django, a file name of random length hides the size from a BREACH attack."""
        name, buffer = "a" * secrets.randbelow(self.max_random_bytes), BytesIO()
        with GzipFile(name, "wb", LEVEL, buffer, mtime=0) as file:
            file.write(content)
        return buffer.getvalue()
