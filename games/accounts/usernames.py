"""What an account may be called, and finding one by its name."""

import unicodedata

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils import timezone, translation
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import names
from games.accounts.models import FoldedUsername, FormerUsername, UsernameSkeleton
from games.models.banned_names import NameRefused, is_banned
from games.models.lookalikes import is_invisible, skeletons
from games.refusals import BadField

# Persian and several Indian scripts cannot be spelt without the two joiners.
_JOINERS = "\u200c\u200d"
_PUNCTUATION = "._-"


def fold(name: str) -> str:
    """The same for any two names that differ only in letter case or in what cannot be seen.

    Raises `BadField` for text that is far too long to be a name.
    """
    visible = (c for c in names.normalized(name).casefold() if not is_invisible(c))
    return unicodedata.normalize("NFKC", "".join(visible))


def find(name: str) -> User | None:
    if not _can_be_a_name(name):
        return None
    return User.objects.filter(folded_username__text=fold(name)).first()


def find_former(name: str, *, removed_by_staff: bool = False) -> User | None:
    if not _can_be_a_name(name):
        return None
    return User.objects.filter(
        former_usernames__text=fold(name), former_usernames__removed_by_staff=removed_by_staff
    ).first()


def follow(name: str) -> User | None:
    """The account that has this name, or else the one that gave it up."""
    return find(name) or find_former(name)


def clean_new(text: str, owner: User | None = None) -> str:
    """The name as it will be stored. It is part of a profile's address, hence the few symbols.

    The names of `owner`, present and former, are not in the way.
    """
    try:
        name = names.clean_name(names.normalized(text))
    except BadField as refusal:
        raise ValidationError(str(refusal)) from None
    if not all(map(_is_allowed, name)) or not any(map(str.isalnum, name)):
        raise ValidationError(
            _("Use letters or digits, in any script. You can add . _ and -, but no spaces.")
        )
    if find(name) not in (None, owner):
        raise taken(owner)
    if _looks_like(name, gettext_lazy("Anonymous")):
        raise ValidationError(_("That name is kept for deleted accounts. Choose another."))
    if _looks_like(name, gettext_lazy("Guest")):
        raise ValidationError(_("That name is kept for guests. Choose another."))
    alike = UsernameSkeleton.objects.filter(text__in=skeletons(name))
    if owner:
        alike = alike.exclude(username=owner.pk)
    if alike.filter(held_until=None).exists():
        raise ValidationError(_("That looks too much like a name that is taken. Choose another."))
    if is_banned(name):
        raise ValidationError(NameRefused.message)
    if alike.filter(held_until__gt=timezone.now()).exists():
        raise ValidationError(_("Another player had that name until recently. Choose another."))
    return name


def taken(asked_by: User | None = None) -> ValidationError:
    if asked_by:
        return ValidationError(_("That name is taken. Choose another."))
    return ValidationError(_("That name is taken. If it is yours, log in instead."))


def index(user: User) -> None:
    """Store the forms of the name that `find` and `clean_new` search."""
    defaults = {"text": fold(user.username)}
    folded = FoldedUsername.objects.update_or_create(user=user, defaults=defaults)[0]
    drawn_as = skeletons(user.username)
    folded.skeletons.filter(held_until=None).exclude(text__in=drawn_as).delete()
    for text in drawn_as:
        folded.skeletons.update_or_create(text=text, defaults={"held_until": None})
    FormerUsername.objects.filter(text=folded.text).exclude(user=user).delete()


def reserve_lookalikes(user: User) -> None:
    """Raise `IntegrityError` if a look-alike has signed up since `clean_new` checked the name."""
    # In order, so that two sign-ups cannot deadlock.
    for text in sorted(skeletons(user.username)):
        UsernameSkeleton.objects.filter(username__user=user, text=text).update(exclusive=True)


def _can_be_a_name(text: str) -> bool:
    return len(text) <= names.MAX_NORMALIZED_LENGTH and not any(map(names.is_control, text))


def _looks_like(name: str, word: Promise) -> bool:
    """Whether the name is drawn like the word in any of the site's languages."""
    drawn_as = set(skeletons(name))
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            if drawn_as.intersection(skeletons(str(word))):
                return True
    return False


def _is_allowed(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in _PUNCTUATION + _JOINERS
