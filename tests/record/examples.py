"""Records to test with: the one in docs/records.md, and games played at random."""

import random
from datetime import date

from games.dice import Dice, commitment
from games.record import Departure, Ending, Entry, Record, read
from games.rules import MAX_TURNS, Position, RuleSet

CLEAN = """\
[Rules "basic"]
[Date "2026-12-25"]
[Player1 "Red"]
[Player2 "Blue"]
[Commitment "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"]
[Nonces "a1,b2"]
[Secret "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"]
[Winners "2"]

1. P1 DIG: DIG house <L MS
2. P2 SWAP: SWAP own LSM
3. P1 TIP: TIP own L> M> S>
4. P2 SWAP: SWAP own LMS
5. P1 SWAP: SWAP own L> S> M>
6. P2 DIG: DIG house LMS
"""


def without(*tags, text=CLEAN):
    starts = tuple(f"[{tag} " for tag in tags)
    return "".join(line for line in text.splitlines(True) if not line.startswith(starts))


TYPED = without("Commitment", "Nonces", "Secret")
IN_PLAY = without("Secret", "Winners").removesuffix("6. P2 DIG: DIG house LMS\n")
# The same dice, and a win for Red.
REWRITTEN = CLEAN.replace('Winners "2"', 'Winners "1"').replace("DIG house LMS", "RESIGN")
CANCELLED = (
    without("Player2")
    .split("\n\n")[0]
    .replace("a1,b2", "a1")
    .replace('[Winners "2"]', '[Winners ""]\n[Ended "cancelled"]\n\n')
)


def one(source):
    (record,) = read(source)
    return record


def played(seed, players=("Red", "Blue"), *, bots=(), leaving=0.03, endless=False):
    """A whole game of random moves, which people (never bots) leave in and out of turn."""
    chance = random.Random(seed)
    secret, rules = chance.randbytes(32), chance.choice(list(RuleSet))
    dice = Dice(secret, tuple(chance.randbytes(4).hex() for _ in players))
    position, die = Position.opening(rules, len(players), dice.first_seat()), dice.rolls()
    entries, rolls, ended = [], (), None
    while not (position.winners or ended):
        rolls = rolls or position.roll(die)
        if chance.random() < leaving:
            seat = chance.choice([seat for seat in position.remaining if seat not in bots])
            move, after = chance.choice(list(Departure)), position.without(seat)
        else:
            moves = position.moves(rolls[-1])
            if endless:
                moves = [move for move in moves if not position.after(move).winners]
            seat, move = position.to_move, chance.choice(moves)
            after = position.after(move)
        if seat == position.to_move:
            entries.append(Entry(seat, rolls, move))
            rolls = ()
        else:
            entries.append(Entry(seat, (), move))
        position = after
        if not position.winners and set(position.remaining) <= set(bots):
            ended = Ending.DESERTED
        elif not position.winners and len(entries) == MAX_TURNS:
            ended = Ending.TOO_LONG
    return Record(
        rules=rules,
        date=date(2026, 12, 25),
        players=tuple(players),
        bots=bots,
        commitment=commitment(secret),
        nonces=dice.nonces,
        secret=secret,
        winners=position.winners,
        ended=ended,
        entries=tuple(entries),
    )
