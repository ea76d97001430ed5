"""What people, staff, time and the worker can do. A new feature adds its rules here."""

from contextlib import ExitStack
from functools import wraps
from io import BytesIO
from random import Random
from unittest import mock
from zipfile import is_zipfile

from django.conf import settings
from django.contrib.auth.models import User
from django.core import mail
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from games import dice
from games.accounts.models import Mailbox
from games.club import identity
from games.club.moderation.models import Measure
from games.models import Circle, Game, Player, Seat
from games.registry.jobs import JOBS
from games.rules import Move
from games.social.models.chat import Message
from games.social.models.ratings import RatingChange
from games.tournaments import snapshot
from games.tournaments.models import Entrant, Pairing, Tournament
from games.web import site
from games.worker.tidying import tidy
from tests.accounts.steps import PASSWORD, mailed_path
from tests.api.programs import Program
from tests.background import work
from tests.people import eager_move
from tests.puzzles.solvers import SUNDAY, go_to
from tests.whole_site import always
from tests.whole_site.visitors import Visitor

ACCOUNTS, GUESTS = ("Ada", "Bea", "Cai"), ("Dov", "Eli")
DAY = 86400
CLOCKS = ("", 30, 30, 300, DAY)
PAGES = ("/", "/games/", "/lobby/", "/me/", "/me/notices/", "/me/profile/", "/puzzles/")
PAGES += ("/puzzles/daily/", "/tournaments/", "/challenge/", "/analysis/", "/games/new/", "/with/")
STAFF_PAGES = ("/desk/", "/desk/reports/", "/desk/log/", "/desk/members/", "/admin/")
NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}
# For each kind of fact that may stay as staff left it, a word that the desk must then say.
SPOKEN_OF = {"game": "games", "entry": "tournament", "tournament": "tournament"}
SPOKEN_OF |= {"name": "still called", "muted": "mute still holds"}

SEEDS = st.integers(0, 2**32)


def step(act):
    """Make a rule of a method, which takes its choices from `self.random`."""

    @rule(seed=SEEDS)
    @wraps(act, assigned=("__name__",), updated=())
    def run(self, seed):
        self.random.seed(f"{seed} {len(self.diary)}")
        act(self)

    del run.__wrapped__  # Hypothesis reads the signature.
    return run


class Site(RuleBasedStateMachine):
    """`wait` is the fixture that moves time on. `done` counts what the stories got to."""

    def __init__(self, wait, done):
        super().__init__()
        self.wait, self.done, self.random, self.diary = wait, done, Random(), []
        self.patches = ExitStack()
        self.last_seen, self.staff_acts = {}, []
        self.actor = self.acting_player = None
        self.is_closed, self.reminded = False, {}
        # Strange browsers, each with the claim that a friend allowed, or None.
        self.phones = {}

    @initialize(seed=SEEDS)
    def open_the_site(self, seed):
        call_command("flush", interactive=False, verbosity=0)
        # Each story starts its ids and its time again, so it could get the last one's standings.
        snapshot._shared.cache_clear()
        identity.refresh_copy()
        go_to(self.wait, SUNDAY)
        self.random.seed(seed)
        self._load_the_dice()
        self.owner, self.moderator = self._account("Olive"), self._account("Max")
        User.objects.update(is_staff=True)
        self.owner_id, self.program = self.owner.player.user_id, Program.acting_for(self.owner)
        User.objects.filter(username="Olive").update(is_superuser=True)
        self.people = [self._account(name) for name in ACCOUNTS]
        self.people += [Visitor(name, self.diary, self.random) for name in GUESTS]
        self._play_for_rating()
        self._hold_tournament()

    def teardown(self):
        self.patches.close()
        note("\n".join(self.diary))
        always.audit_is_clean(self)
        self.done["rating changes"] += RatingChange.objects.count()
        self.done["decided pairings"] += Pairing.objects.exclude(outcome="").count()
        self.done["circles"] += Circle.objects.count()
        self.done["fast games"] += Game.objects.filter(clock=30).exclude(started_at=None).count()

    def _load_the_dice(self):
        def public_id(length):
            return self.random.randbytes(length // 2).hex()

        for patch in (
            mock.patch.object(dice, "new_secret", side_effect=lambda: self.random.randbytes(32)),
            mock.patch.object(dice, "new_nonce", side_effect=lambda: public_id(16)),
            mock.patch("games.models.game.get_random_string", public_id),
            mock.patch("games.play.progress._bot_randomness", self.random),
        ):
            self.patches.enter_context(patch)

    def _account(self, name):
        visitor = Visitor(name, self.diary, self.random)
        assert visitor.send("/accounts/signup/", username=name, **NEW_PASSWORD)
        return visitor

    # Every act goes through `act`, which checks the site afterwards.

    def act(self, visitor, do):
        """`do()` is one person's doing or, with no visitor, the worker's. Return its result.

        The checks open other pages, so read the visitor's page within `do`.
        """
        self.begun_before = set(Game.objects.exclude(started_at=None).values_list("pk", flat=True))
        self.holders_before = dict(Seat.objects.values_list("pk", "player"))
        self.actor, self.acting_player = visitor, None
        if visitor:
            visitor.answers = []
        result = do()
        if visitor and (player := visitor.player):
            self.acting_player, self.last_seen[player.pk] = player.pk, visitor.last_seen
        for check in always.CHECKS:
            check(self)
        return result

    def send(self, visitor, path, **fields):
        return self.act(visitor, lambda: visitor.send(path, **fields))

    # Choosing.

    def pick(self, among):
        among = list(among.order_by("pk") if hasattr(among, "order_by") else among)
        return self.random.choice(among) if among else None

    def sometimes(self, share=0.5):
        return self.random.random() < share

    def visitor_of(self, player_id):
        return next((v for v in self.people if (p := v.player) and p.pk == player_id), None)

    def someone_at(self, game):
        return game and self.visitor_of(self.pick(sorted(game.people)))

    def terms(self, **others):
        terms = {"rules": self.pick(["basic", "publisher"]), "clock": self.pick(CLOCKS)}
        terms |= {"first_to": self.pick([1, 1, 2]), "rated": self.pick(["on", ""])}
        return terms | others

    # People.

    @step
    def invite(self):
        host = self.pick(self.people)
        terms = self.terms(players=self.pick([2, 2, 3]), public=self.pick(["on", ""]))
        if self.sometimes(0.2):
            terms |= {"bots": "easy", "rated": ""}
        self.send(host, "/games/new/", name=host.name, **terms)
        self._maybe_accept()

    @step
    def challenge(self):
        sender = self.pick(self.people)
        terms = self.terms(username=self.pick(ACCOUNTS))
        self.send(sender, "/challenge/", name=sender.name, **terms)
        self._maybe_accept()

    @step
    def offer_rematch(self):
        game = self.pick(Game.objects.filter(status="finished", in_tournament=False))
        if visitor := self.someone_at(game):
            self.send(visitor, f"{game.url}rematch/")
            self._maybe_accept()

    @step
    def meet_again(self):
        circle = self.pick(Circle.objects.filter(joined_to=None))
        if visitor := circle and self.visitor_of(self.pick(sorted(circle.people))):
            act = self.pick(["again", "again", "chat", "hide"])
            fields = {"phrase": self.pick(["", "thanks"]), "hidden": self.pick(["on", "off"])}
            self.send(visitor, f"{circle.get_absolute_url()}{act}/", text="Hello", **fields)
            self._maybe_accept()

    def _maybe_accept(self):
        if self.sometimes(0.3):
            self._pass_time(200)
        if game := self.sometimes(0.7) and self.pick(Game.objects.filter(status="waiting")):
            invited = self.visitor_of(game.waiting_for_id) or self.pick(self.people)
            self.send(invited, f"{game.url}join/", name=invited.name)

    @step
    def start_early(self):
        if not Game.objects.filter(status="waiting"):
            host = self.pick(self.people)
            self.send(host, "/games/new/", name=host.name, **self.terms(players=4))
            self._maybe_accept()
        game = self.pick(Game.objects.filter(status="waiting"))
        if host := game and self.visitor_of(game.creator_id):
            self.send(host, f"{game.url}start/", bot=self.pick(["", "easy"]))
            now = Game.objects.get(pk=game.pk)
            assert now.commitment == game.commitment
            assert not (now.rated and any(seat.bot for seat in now.seats))

    @step
    def tell_and_remind(self):
        game = self.pick(Game.objects.exclude(waiting_for=None))
        if not (visitor := self.someone_at(game)):
            return
        if self.sometimes(0.7):
            address = f"player{game.waiting_for_id}@example.org"
            Mailbox.objects.get_or_create(player=game.waiting_for, defaults={"address": address})
        self.send(visitor, f"{game.url}here/", here=self.pick(["on", "off"]))
        self.act(visitor, lambda: visitor.open(f"{game.url}tell/"))
        for _ in range(2):
            if self.send(visitor, f"{game.url}remind/") and not self.is_closed:
                seat = game.match_id or game.public_id, game.waiting_for_id
                last, self.reminded[seat] = self.reminded.get(seat), timezone.now()
                assert not last or (timezone.now() - last).days, f"{game} reminded twice in a day"

    @step
    def queue(self):
        for visitor in self.random.sample(self.people, 2):
            self.send(visitor, self.pick(["/play/"] * 4 + ["/play/leave/"]), name=visitor.name)

    @step
    def play(self):
        self._play(self.pick(Game.objects.filter(status="playing")), self.pick([1, 2, 3, 8]))

    @step
    def play_for_rating(self):
        self._play_for_rating()

    def _play_for_rating(self):
        """Chance alone seldom gets as far as a rated result."""
        rated = Game.objects.filter(status="playing", rated=True)
        if not rated:
            host, other = self.random.sample(self.people[: len(ACCOUNTS)], 2)
            if self.send(host, "/games/new/", **self.terms(players=2, rated="on")):
                self.send(other, f"{Game.objects.latest('pk').url}join/", name=other.name)
        self._play(game := self.pick(rated), 2)
        if visitor := self.sometimes(0.7) and self.someone_at(game):
            self.send(visitor, f"{(game.match or game).url}resign/")

    def _play(self, game, turns):
        """Only the last move is checked, which keeps a long game quick."""
        for left in reversed(range(turns)):
            if not (game and game.roll and (mover := self.visitor_of(game.waiting_for_id))):
                return
            moves = [str(move) for move in game.position.moves(game.roll)]
            move = eager_move(moves, game.house, game.trios.split(","), self.random)
            path, fields = f"{game.url}move/", {"move": move, "turn": game.turn}
            if left and not game.position.after(Move.parse(move)).winners:
                mover.client.post(path, fields)
                self.last_seen[game.waiting_for_id] = timezone.now()
            else:
                self.send(mover, path, **fields)
            game = Game.objects.get(pk=game.pk)

    @step
    def give_up(self):
        game = self.pick(Game.objects.exclude(status="finished"))
        if visitor := self.someone_at(game):
            contest = game.match if game.match and self.sometimes() else game
            path = f"{contest.url}resign/" if game.started_at else f"{game.url}leave/"
            self.send(visitor, path)

    @step
    def speak_or_block(self):
        self._speak_or_block()

    def _speak_or_block(self):
        game = self.pick(Game.objects.exclude(started_at=None))
        if visitor := self.someone_at(game):
            act = self.pick(["chat", "chat", "chat/1/report", "block", "unblock"])
            self.send(visitor, f"{game.url}{act}/", text="Hello", seat=self.pick([1, 2]))

    @step
    def wander(self):
        """It presses whatever a page offers, so it also meets features that have no rule."""
        visitor = self.pick(self.people)
        own = [
            each.url for each in (self.pick(Game.objects), self.pick(Tournament.objects)) if each
        ]
        visitor.open(self.pick(own if own and self.sometimes() else PAGES))
        self.act(visitor, lambda: [visitor.tap_at_random() for _ in range(3)])

    @step
    def change_identity(self):
        visitor, account = self.pick(self.people), self.pick(ACCOUNTS)
        ways = [
            lambda: visitor.fill_in("/accounts/signup/", username=visitor.name, **NEW_PASSWORD),
            lambda: visitor.fill_in("/accounts/login/", login=account, password=PASSWORD),
            lambda: self._reset_password(visitor, account),
            lambda: visitor.fill_in("/accounts/delete/", password=PASSWORD),
            lambda: visitor.send("/accounts/logout/"),
        ]

        def change():
            self.pick(ways)()
            if form := visitor.page.select_one("form:has([name=guest_games][type=radio])"):
                visitor.submit(form)

        self.act(visitor, change)

    @step
    def ask_to_be_let_in(self):
        private = Game.objects.filter(public=False, in_tournament=False, rated=False)
        seat = self.pick(Seat.objects.filter(game__in=private, player__user=None, bot=""))
        if not (seat := seat or self.pick(Seat.objects)):
            return
        phone = Visitor("Phone", self.diary, self.random)
        self.phones[phone] = None
        self.send(phone, f"{seat.game.url}claim/", seat=seat.number)
        code, link = phone.page.select_one("[data-claim-code]"), phone.path
        if self.sometimes(0.2):
            self._pass_time(self.pick([3600, 2 * DAY]))
        others = sorted(seat.game.people - {seat.player_id})
        if friend := code and self.visitor_of(self.pick(others)):
            allow = self.pick(["on", "on", "on", ""])
            if self.send(friend, f"{seat.game.url}claim/answer/", code=code.text, allow=allow):
                self.phones[phone] = link.split("/")[2] if allow else None
        self.act(phone, lambda: phone.open(link))

    @step
    def come_back_or_shut_out(self):
        if phone := self.pick(self.phones):
            if self.phones[phone] and self.sometimes(0.3):
                self.send(self.pick(self.people), f"/let-in/{self.phones[phone]}/end/")
            self.act(phone, lambda: phone.open(self.pick(PAGES)))

    @step
    def move_to_a_new_device(self):
        visitor = self.pick(self.people)

        def get_code():
            return visitor.send("/me/code/") and visitor.page.select_one("[data-device-code]")

        if code := self.act(visitor, get_code):
            guest = visitor.player
            visitor.client.cookies.clear()
            self.send(visitor, "/me/recover/", link=code.text.lower())
            assert visitor.player == guest

    def _reset_password(self, visitor, account):
        address, mail.outbox = f"{account}@example.org", []
        player = Player.objects.filter(user__username=account).first()
        if holder := player and self.visitor_of(player.pk):
            holder.send("/me/email/", email=address, password=PASSWORD)
            self.last_seen[player.pk] = timezone.now()
            work(["mail"])
            if mail.outbox:
                holder.send(mailed_path())
        mail.outbox = []
        visitor.send("/accounts/password/reset/", email=address)
        work(["mail"])
        if mail.outbox:
            visitor.fill_in(mailed_path(), **NEW_PASSWORD)

    # Tournaments.

    @step
    def hold_tournament(self):
        if not Tournament.objects.exclude(status="finished"):
            self._hold_tournament()

    def _hold_tournament(self):
        host, system = self.pick(self.people), self.pick(["swiss", "round-robin"])
        terms = self.terms(system=system, rounds=3, pause=0, clock=self.pick([30, DAY, DAY]))
        if system == "swiss" and self.sometimes(0.4):
            terms |= {"classroom": "on", "clock": ""}
        if host.send("/tournaments/new/", name="Friday", **terms):
            url = host.path
            for visitor in self.random.sample(self.people, self.pick([3, 4, 5])):
                visitor.open(f"/join/{Tournament.objects.latest('pk').code.lower()}/")
                self.send(visitor, f"{url}join/", name=visitor.name)
            if self.sometimes():
                self._pass_time(200)
            self.send(host, f"{url}start/")

    @step
    def come_and_go(self):
        if tournament := self.pick(Tournament.objects):
            visitor, act = (
                self.pick(self.people),
                self.pick(["join", "join", "withdraw", "sit-out"]),
            )
            self.send(visitor, f"{tournament.url}{act}/", name=visitor.name)

    @step
    def organise(self):
        pairing = self.pick(Pairing.objects.exclude(second=None))
        organiser = pairing and self.pick(pairing.tournament.organisers)
        if host := organiser and self.visitor_of(organiser.player_id):
            ruling = f"rounds/{pairing.round}/tables/{pairing.table}"
            acts = [ruling] * 5 + ["remove", "readmit", "end", "add-round", "pause", "resume"]
            acts += ["end-round", "next-round"] * (5 if pairing.tournament.classroom else 1)
            fields = {"winner": self.pick([1, 2, "neither"]), "entrant": pairing.first.number}
            self.send(host, f"{pairing.tournament.url}{self.pick(acts)}/", reason="Late", **fields)

    # Staff.

    @step
    def moderate(self):
        staff, player = self.pick([self.owner, self.moderator]), self.pick(self.people).player
        if not player:
            return
        for _ in range(self.pick([1, 2])):
            act = self.pick(["warn", "mute", "rename", "rename", "suspend"])
            fields = {"hours": 720, "name": f"Renamed{len(self.diary)}", "why": "Rude"}
            before = facts_about(player)
            if self.send(staff, f"/desk/players/{player.pk}/", act=act, **fields):
                after, measure = facts_about(player), player.measures.first()
                undo = (
                    {"act": "lift"} if act == "suspend" else {"act": "undo", "measure": measure.pk}
                )
                self.staff_acts.append((player, undo, before - after, after - before))
        while self.staff_acts and self.sometimes(0.7):
            self._undo(staff)

    def _undo(self, staff):
        """All must be as it was, but for what the desk's answer speaks of."""
        player, undo, lost, gained = done = self.pick(self.staff_acts)
        answer = []

        def send():
            accepted = staff.send(f"/desk/players/{player.pk}/", why="My mistake", **undo)
            answer.extend(each.text.lower() for each in staff.page.select(".notice"))
            return accepted

        if self.act(staff, send):
            self.done["acts undone"] += 1
            self.staff_acts.remove(done)
            now = facts_about(player)
            for kind, value in (lost - now) | (gained & now):
                is_told = kind in SPOKEN_OF and SPOKEN_OF[kind] in " ".join(answer)
                assert is_told, f"{answer} says nothing of the {kind} {value}"

    @step
    def judge_game(self):
        rated = Game.objects.filter(seat__in=RatingChange.objects.values("seat"))
        voided = Game.objects.filter(pk__in=Measure.objects.values("game"))
        in_play = Game.objects.filter(status="playing")
        choices = [("void", rated), ("restore", voided), ("end", in_play)]
        if choice := self.pick((act, games) for act, games in choices if games):
            act, games = choice
            self.send(self.moderator, f"/desk{self.pick(games).url}", act=act, why="Asked to")

    @step
    def look_round_the_desk(self):
        self.owner.open(self.pick(STAFF_PAGES))
        for _ in range(3):
            self.owner.tap_at_random(forms=False)
        self.owner.open(self.owner.path.partition("?")[0], q="a " * 2000)

    @step
    def try_to_step_down(self):
        pk = self.owner_id
        path, fields = self.pick(
            [
                (f"/desk/members/{pk}/role/", {"role": "member"}),
                ("/accounts/delete/", {}),
                (f"/admin/auth/user/{pk}/change/", {"is_active": "on"}),
            ]
        )
        self.send(self.owner, path, password=PASSWORD, **fields)

    @step
    def close_or_open(self):
        """It seldom stays closed, since guests can do nothing then."""
        for closed in (True, self.sometimes(0.15)):
            self.is_closed = closed
            access = "members" if closed else "open"
            assert self.send(self.owner, "/desk/access/", access=access)
            if self.sometimes():
                (settings.DATA_DIR / site.FILE).unlink()  # As on a new machine.
            accounts = User.objects.count()
            if self.is_closed:
                stranger = Visitor("Stranger", self.diary, self.random)
                self.send(stranger, "/accounts/signup/", username="Stranger", **NEW_PASSWORD)
                assert User.objects.count() == accounts

    @step
    def run_the_site(self):
        member = self.pick(User.objects.all())
        staff = self.pick([self.owner, self.moderator])
        link = self.send(staff, f"/desk/members/{member.pk}/password/", password=PASSWORD)
        assert not (link and member.is_staff and staff is self.moderator)
        self.send(self.owner, "/desk/chat/", chat="off")
        messages = Message.objects.count()
        self._speak_or_block()
        assert Message.objects.count() == messages
        self.send(self.owner, "/desk/chat/", chat=self.pick(["on", "on", "off"]))
        if connection.vendor == "sqlite":  # On PostgreSQL another process makes it.
            backup = self.owner.client.post("/desk/backups/download/", {"password": PASSWORD})
            assert is_zipfile(BytesIO(backup.getvalue()))

    # Time and the worker.

    @step
    def let_time_pass(self):
        self._pass_time(self.pick([1, 1, 20, 60, 200, 400, 2 * DAY, 15 * DAY]))

    def _pass_time(self, seconds):
        self.diary.append(f"{seconds} s pass")
        self.wait(seconds=seconds)
        self.act(None, lambda: [work(sorted(JOBS.keys() - {"tables"})) for _ in range(2)])

    @step
    def tidy_up(self):
        self.act(None, lambda: tidy(timezone.now()))


def facts_about(player):
    """All that an act of staff can take from a player, or put on them."""
    players = Player.objects.filter(pk=player.pk)
    open_seats = Seat.objects.filter(player=player, finished_at=None)
    entries = Entrant.objects.filter(player=player, presence="playing")
    organised = Tournament.objects.filter(organisers__player=player).exclude(status="finished")
    kinds = {
        "name": players.values_list("name"),
        "muted": players.filter(muted_until__gt=timezone.now()).values_list("pk"),
        "suspended": players.filter(always.SUSPENDED).values_list("pk"),
        "measure": Measure.objects.filter(player=player).values_list("pk"),
        "game": open_seats.values_list("game__public_id"),
        "entry": entries.values_list("tournament__public_id"),
        "tournament": organised.values_list("public_id"),
    }
    return {(kind, *row) for kind, rows in kinds.items() for row in rows}
