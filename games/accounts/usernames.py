"""What an account may be called, and finding one by its name."""

import unicodedata

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import names
from games.refusals import BadField

# Persian and several Indian scripts cannot be spelt without the two joiners.
_JOINERS = "\u200c\u200d"
_PUNCTUATION = "._-"
# Parts of the Unicode names of marks and letters that are drawn as nothing.
_UNSEEN = ("COMBINING GRAPHEME JOINER", "VARIATION SELECTOR", " FILLER")


def fold(name: str) -> str:
    """The same for any two names that differ only in letter case or in what cannot be seen."""
    seen = (c for c in unicodedata.normalize("NFKC", name).casefold() if not _is_unseen(c))
    return unicodedata.normalize("NFKC", "".join(seen))


def find(name: str) -> User | None:
    if any(map(names.is_control, name)):
        return None
    return User.objects.filter(folded_username__text=fold(name)).first()


def clean_new(text: str) -> str:
    """The name as it will be stored. It is part of a profile's address, hence the few symbols."""
    try:
        name = names.clean_name(unicodedata.normalize("NFKC", text))
    except BadField as refusal:
        raise ValidationError(str(refusal)) from None
    if not all(map(_is_allowed, name)) or not any(map(str.isalnum, name)):
        raise ValidationError(
            _("Use letters or digits, in any script. You can add . _ and -, but no spaces.")
        )
    if find(name):
        raise taken()
    return name


def taken() -> ValidationError:
    return ValidationError(_("That name is taken. If it is yours, log in instead."))


def _is_allowed(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in _PUNCTUATION + _JOINERS


def _is_unseen(character: str) -> bool:
    name = unicodedata.name(character, "")
    return character in _JOINERS or any(part in name for part in _UNSEEN)
