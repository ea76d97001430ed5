"""The text record of a game, in pure Python. docs/records.md describes the format."""

from games.record.chains import Chains
from games.record.checking import Stage, replay, replay_turns, verify
from games.record.errors import Cause, RecordError, UnreadableRecord, UnverifiedRecord
from games.record.lines import MAX_BYTES
from games.record.reading import read
from games.record.value import Departure, Ending, Entry, Record
from games.record.versions import Versions

__all__ = [
    "MAX_BYTES",
    "Cause",
    "Chains",
    "Departure",
    "Ending",
    "Entry",
    "Record",
    "RecordError",
    "Stage",
    "UnreadableRecord",
    "UnverifiedRecord",
    "Versions",
    "read",
    "replay",
    "replay_turns",
    "verify",
]
