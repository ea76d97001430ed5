"""All that can be wrong with a record, in words that a page can translate."""

from collections.abc import Callable
from enum import Enum

_LONGEST_QUOTE = 70


def gettext_noop(message: str) -> str:
    """`makemessages` looks for this name. Django's own would tie the package to Django."""
    return message


class Cause(Enum):
    # The file
    EMPTY = gettext_noop('There is no record here. One starts with tags such as [Rules "basic"].')
    TOO_BIG = gettext_noop("The record is larger than 1 MiB, which is the limit.")
    TOO_MANY_TURNS = gettext_noop("The game has more than 5,000 turns, which is the limit.")
    ENCODING = gettext_noop("This is not UTF-8 text. Save it as plain text in UTF-8, or paste it.")
    RAW_MAIL = gettext_noop(
        "This is a raw mail, as a mail program stores it. "
        "Open the mail, and paste its text or choose its attached file."
    )
    RICH_TEXT = gettext_noop("This is a rich text (RTF) file. Save it as plain text, or paste it.")
    TOO_MUCH_PROSE = gettext_noop("There is too much other text here. Keep only the records.")
    STRAY_TEXT = gettext_noop("“%(text)s” is neither a tag nor a turn.")

    # Tags
    UNREADABLE_TAG = gettext_noop('“%(text)s” is not a whole tag, such as [Player1 "Red"].')
    REPEATED_TAG = gettext_noop("The game has a second %(tag)s tag.")
    MISSING_TAG = gettext_noop("The game has no %(tag)s tag above its turns.")
    RULES = gettext_noop("The rules must be “basic” or “publisher”, not “%(text)s”.")
    DATE = gettext_noop("“%(text)s” is not a date. Write it like 2026-12-25.")
    AMBIGUOUS_DATE = gettext_noop(
        "The date “%(text)s” could be %(one)s or %(other)s. Write the one that you mean."
    )
    NAME = gettext_noop("A name has 1 to 40 characters, and no control characters.")
    UNDECODED_NAME = gettext_noop(
        "A letter of the name “%(text)s” could not be read, because the file is not UTF-8. "
        "Save it in UTF-8, or paste its text."
    )
    PLAYER_COUNT = gettext_noop("A game has 2 to 4 players, from Player1 to Player4.")
    SEATS = gettext_noop("The %(tag)s tag must list seats of this game by number, not “%(text)s”.")
    GAME_NUMBER = gettext_noop("The MatchGame tag must hold a number from 1, not “%(text)s”.")
    HEX = gettext_noop("The %(tag)s tag must hold 64 hexadecimal digits.")
    NONCES = gettext_noop(
        "The Nonces tag must hold one nonce for each player, with commas between. "
        "A nonce is 1 to 64 of 0-9 and a-z."
    )
    ENDING = gettext_noop(
        "The Ended tag must be “cancelled”, “expired”, “too-long”, “deserted” or “stopped”, "
        "not “%(text)s”."
    )

    # Turns
    UNREADABLE_TURN = gettext_noop(
        "“%(text)s” is not a turn. Write one to a line, like “3. P1 HOP: HOP own LM S”."
    )
    TURN_NUMBER = gettext_noop("Turn %(expected)s should come here, not turn %(found)s.")
    UNREADABLE_ROLL = gettext_noop(
        "“%(text)s” is not a roll. The die shows TIP, HOP, SWAP, AIM, DIG or WILD."
    )
    UNREADABLE_MOVE = gettext_noop(
        "“%(text)s” is not a move. Write it like “HOP own LM S”, “AIM house <L S M” or “PASS”."
    )

    # The rules
    NOT_IN_PLAY = gettext_noop("P%(seat)s is not in the game.")
    OUT_OF_TURN = gettext_noop("It is the turn of P%(expected)s, so P%(found)s cannot roll.")
    NO_ROLL = gettext_noop("The roll is missing. It goes before the colon.")
    NEEDLESS_ROLL = gettext_noop("The roll %(roll)s can be played, so there is no rolling again.")
    UNPLAYABLE_ROLL = gettext_noop("The roll %(roll)s cannot be played, so another must follow it.")
    ILLEGAL_MOVE = gettext_noop(
        "The move “%(move)s” is illegal after a roll of %(roll)s, "
        "when the player has “%(own)s” and the House is “%(house)s”."
    )
    ALREADY_WON = gettext_noop("The game was already won before this move.")
    WINNERS = gettext_noop("The winners are “%(expected)s”, but the record says “%(found)s”.")
    NOT_WON = gettext_noop(
        "The record names winners, but nobody has won after its last turn. Is it cut short?"
    )
    FALSE_ENDING = gettext_noop("The turns do not fit a game that ended as “%(ending)s”.")

    # The dice
    NO_SECRET = gettext_noop(
        "The record has no secret, so it cannot be verified. "
        "A game played on the site shows its secret once it is over."
    )
    COMMITMENT = gettext_noop("The commitment is not the SHA-256 of the secret.")
    BROKEN_CHAIN = gettext_noop("The commitment is not the secret of the match’s game before this.")
    OTHER_NONCES = gettext_noop("The nonces are not those of the match’s game before this.")
    TWO_VERSIONS = gettext_noop(
        "The game at line %(other)s has the same commitment, but other moves, players or winners. "
        "At most one of the two is what was played."
    )
    FIRST_SEAT = gettext_noop("The dice give the first seat to P%(expected)s, not to P%(found)s.")
    ROLL = gettext_noop("The dice roll %(expected)s here, but the record says %(found)s.")


class RecordError(ValueError):
    """A cause, and the line that it is on. Line 0 stands for the record as a whole."""

    def __init__(self, cause: Cause, line: int = 0, **details: object) -> None:
        super().__init__(cause, line)
        self.cause, self.line = cause, line
        self.details = {name: _quotable(str(value)) for name, value in details.items()}

    def message(self, gettext: Callable[[str], str] = gettext_noop) -> str:
        cause = gettext(self.cause.value) % self.details
        if not self.line:
            return cause
        return gettext("Line %(line)s: %(cause)s") % {"line": self.line, "cause": cause}

    def __str__(self) -> str:
        return self.message()


class UnreadableRecord(RecordError):
    """The text is not a record."""


class UnverifiedRecord(RecordError):
    """The record can be read, but the rules or the dice do not bear it out."""


def _quotable(text: str) -> str:
    """Short, and with nothing in it that a terminal would obey."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_QUOTE])
    return f"{shown}…" if len(text) > _LONGEST_QUOTE else shown
