from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.record import MAX_BYTES, Cause
from games.refusals import TooLarge
from games.web.forms import RawTextField


class ImportForm(forms.Form):
    """A record, pasted or in a file. Its cleaned `source` is what `record.read` takes.

    Cleaning raises `TooLarge`, which has a status of its own.
    """

    record = RawTextField()
    file = forms.FileField(required=False, allow_empty_file=True)

    def clean(self) -> dict[str, Any]:
        pasted, files = self.cleaned_data["record"], self.files.getlist("file")
        if len(files) + bool(pasted.strip()) != 1:
            raise forms.ValidationError(_("Either paste a record or choose one file."))
        source: str | bytes = files[0].read(MAX_BYTES + 1) if files else pasted
        # A browser sends each line break of a pasted text as two bytes.
        size = len(source if files else pasted.replace("\r\n", "\n").encode(errors="replace"))
        if size > MAX_BYTES:
            raise TooLarge(_(Cause.TOO_BIG.value))
        return {"source": source}
