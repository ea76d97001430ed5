"""Reading a record's turns. The text given here is in plain capital letters."""

import re

from games.record.errors import Cause, UnreadableRecord
from games.record.lines import Passage
from games.record.value import Departure, Entry
from games.rules import Action, Face, Move, UnreadableMove

# Stands in for an invisible character, such as a soft hyphen or a direction mark.
IGNORED = "\u200b"

_GAP = rf"[\s\\{IGNORED}]*+"  # Markdown puts a backslash before an arrow or a dot.
_SAME_LINE = rf"[ \t\\{IGNORED}]*+"
_PIECE = rf"{_GAP}<?{_GAP}[SML]"
TURN = re.compile(
    rf"""
    (?: (?P<number> [0-9]{{1,9}} ) {_GAP} [.):]? {_GAP} )?
    P {_GAP} (?P<seat> [0-9] )
    (?P<rolls> (?: {_GAP} ,? {_GAP} (?:{"|".join(Face)}) )*+ ) {_GAP} ,? {_GAP} : {_GAP}
    (?: (?P<word> PASS|{"|".join(Departure)} )
      | (?P<action> {"|".join(Action)} ) {_GAP} (?P<target> OWN|HOUSE )
        (?P<trio> (?: {_PIECE} (?:{_GAP}>)?+ ){{2}} {_PIECE} (?: {_SAME_LINE}> )?+ )
    )
    # A comment may follow, but not more of a move, nor an arrow that is spelled "&gt;".
    (?! [A-Z] | [0-9](?![0-9]*+[.)]) | &\#?\w++;
      | {_SAME_LINE} (?: > | <(?![-=3]) | [SML]{{1,3}}(?![\w'’]) ) )
    """,
    re.VERBOSE,
)
_FACE = re.compile("|".join(Face))

_MOVE = rf"(?:(?:{'|'.join(Action)}) (?:OWN|HOUSE)\b|(?:PASS|RESIGN|TIMEOUT)\Z)"
# A number and a seat; a seat and a roll; a number or a short label before a move; a bare move.
_DAMAGED_TURN = re.compile(
    rf"[0-9]++\W*+P ?[0-9]\b|P ?[0-9] (?:{_FACE.pattern})\b ?[:,]|[0-9]++[.)] .*{_MOVE}"
    rf"|(?:[^\s:]++ ?){{1,6}}+: ?{_MOVE}[ <>SML]*+\Z|(?:P ?[0-9] .*)?{_MOVE}[ <>SML]*+\Z"
)
_TURN_PARTS = re.compile(r"(?:[0-9]{1,9} ?[.)]? ?)?P ?[0-9]\b(?P<rolls>[^:]*):(?P<move>.*)")
_LONGEST_TURN = 200


def read_turn(passage: Passage, number: int) -> Entry:
    """Read text that `TURN` matched."""
    match = TURN.match(passage.text)
    assert match
    if match["number"] and (found := int(match["number"])) != number:
        raise UnreadableRecord(Cause.TURN_NUMBER, passage.line, expected=number, found=found)
    rolls = tuple(map(Face, _FACE.findall(match["rolls"])))
    return Entry(int(match["seat"]), rolls, _move(match, passage.line), passage.line)


def is_numbered(passage: Passage) -> bool:
    return passage.text[0].isdigit()


def looks_like_a_turn(plain: str, next_number: int) -> bool:
    """Whether a line was meant as a turn, so that a damaged one is never skipped as prose."""
    text = _tidy(plain)
    cut_short = next_number > 1 and re.fullmatch(rf"{next_number}(?:[.)] ?P?)?", text)
    due = next_number > 1 and re.search(rf"\b{next_number}[.)] ?P ?[0-9][^:]*: ?{_MOVE}", text)
    return bool(cut_short or due or _DAMAGED_TURN.match(text))


def fault(text: str, plain: str, line: int) -> UnreadableRecord:
    """What is wrong with a line that looks like a turn, but which `TURN` does not match."""
    parts = _TURN_PARTS.fullmatch(_tidy(plain))
    if not parts:
        return UnreadableRecord(Cause.UNREADABLE_TURN, line, text=text)
    for word in parts["rolls"].replace(",", " ").split():
        if not _FACE.fullmatch(word):
            return UnreadableRecord(Cause.UNREADABLE_ROLL, line, text=word)
    move = re.sub(r"\b(?:OWN|HOUSE)\b", lambda target: target[0].lower(), parts["move"].strip())
    return UnreadableRecord(Cause.UNREADABLE_MOVE, line, text=move)


def _move(match: re.Match[str], line: int) -> Move | Departure:
    if word := match["word"]:
        return Move.parse(word) if word == "PASS" else Departure(word)
    # An arrow belongs to the piece that it touches with its open side, whatever the spacing.
    trio = match["trio"].replace(IGNORED, "").replace("\\", "")
    trio = " ".join(re.sub(r"\s*>", "> ", re.sub(r"<\s*", " <", trio)).split())
    text = f"{match['action']} {match['target'].lower()} {trio}"
    try:
        return Move.parse(text)
    except UnreadableMove:
        raise UnreadableRecord(Cause.UNREADABLE_MOVE, line, text=text) from None


def _tidy(plain: str) -> str:
    return " ".join(plain[:_LONGEST_TURN].replace(IGNORED, "").split())
