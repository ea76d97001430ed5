"""From a text to its records: where one game ends and the next begins, and what is only prose."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.record.errors import Cause, UnreadableRecord
from games.record.lines import MAX_BYTES, UNDECODED, Passage, Source, lines_of
from games.record.scanning import Item, Kind, Scanner
from games.record.tags import Tag, build_record, is_cut_short, read_tag
from games.record.turns import is_numbered, read_turn
from games.record.value import Record
from games.rules import MAX_TURNS

_MAX_LINES_BEFORE_A_RECORD = 100
_MAX_OTHER_LINES, _OTHER_LINES_PER_TURN = 10_000, 4


def read(source: Source) -> Iterator[Record]:
    """Each game in a text or a file in turn. Raises `UnreadableRecord`."""
    draft, game_start, after_gap = _Draft(), 0, False
    prose: Passage | None = None  # the first since the last tag or turn
    for kind, passage, offset in _bounded(Scanner(lines_of(source))):
        if offset - game_start > MAX_BYTES + 1:
            raise UnreadableRecord(Cause.TOO_BIG, passage.line)
        if kind is Kind.TURN:
            # Prose above a turn with no number could be a damaged turn, so it is not skipped.
            if prose and draft.tags and not is_numbered(passage):
                raise _stray(prose)
            draft.add_turn(passage)
            prose = None
        elif kind is Kind.TAG:
            tag = read_tag(passage)
            if following := draft.split_before(tag, after_gap):
                yield draft.record()
                draft, game_start = following, offset
            draft.add_tag(tag, after_gap)
            prose, after_gap = None, False
        elif kind is Kind.PROSE:
            prose, after_gap = prose or passage, True
            if is_cut_short(passage.text):
                raise _stray(passage)
            if not draft.tags and passage.line - prose.line > _MAX_LINES_BEFORE_A_RECORD:
                raise _stray(prose)
        elif kind is Kind.GAP:
            after_gap = True

    if not draft.tags:
        cause = Cause.ENCODING if prose and UNDECODED.search(prose.text) else Cause.EMPTY
        raise UnreadableRecord(cause, prose.line if prose else 0)
    yield draft.record()


@dataclass
class _Draft:
    """The game that is being read. `paragraph` has the tags since the last blank line or title."""

    tags: dict[str, Tag] = field(default_factory=dict)
    paragraph: list[str] = field(default_factory=list)
    turns: list[Passage] = field(default_factory=list)

    def add_tag(self, tag: Tag, after_gap: bool) -> None:
        if tag.name in self.tags:
            raise tag.error(Cause.REPEATED_TAG)
        if after_gap:
            self.paragraph = []
        self.tags[tag.name] = tag
        self.paragraph.append(tag.name)

    def add_turn(self, passage: Passage) -> None:
        if not self.tags:
            raise UnreadableRecord(Cause.MISSING_TAG, passage.line, tag="Rules")
        if len(self.turns) == MAX_TURNS:
            raise UnreadableRecord(Cause.TOO_MANY_TURNS, passage.line)
        self.turns.append(passage)

    def split_before(self, tag: Tag, after_gap: bool) -> "_Draft | None":
        """The next game, if this tag belongs to it.

        A game with no turns is over only when a tag comes again. The next began with that tag's
        paragraph, or, in a file with no blank lines, with the tag that began this one.
        """
        if self.turns:
            return _Draft()
        if tag.name not in self.tags or not {"Rules", "Player1"} <= self.tags.keys():
            return None
        if after_gap:
            return _Draft()
        if tag.name not in self.paragraph:
            return _Draft({name: self.tags.pop(name) for name in self.paragraph}, self.paragraph)
        return _Draft() if tag.name == next(iter(self.tags)) else None

    def record(self) -> Record:
        entries = (read_turn(turn, number) for number, turn in enumerate(self.turns, 1))
        return build_record(self.tags, tuple(entries))


def _bounded(items: Iterable[Item]) -> Iterator[Item]:
    """Stop at a text that is nearly all prose, which would be slow to search."""
    allowance = _MAX_OTHER_LINES
    for item in items:
        allowance += _OTHER_LINES_PER_TURN if item.kind in (Kind.TAG, Kind.TURN) else -1
        if allowance < 0:
            raise UnreadableRecord(Cause.TOO_MUCH_PROSE, item.passage.line)
        yield item


def _stray(prose: Passage) -> UnreadableRecord:
    return UnreadableRecord(Cause.STRAY_TEXT, prose.line, text=prose.text)
