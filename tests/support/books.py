"""Works out from the logs and the players' taps what a database must hold, and compares."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from app.games.protocol import AnyGame
from app.games.raz_dva.fireflies import IN_A_JAR
from app.games.registry import GAMES
from app.houses.house import House, household_of
from app.learning import learner
from app.learning.record import FirstAnswer, Tally
from app.rooms import replay, seating
from app.rooms.changes import Finished
from app.rooms.room import Room
from app.store import documents

TABLES = ("rooms", "moves", "matches", "chronicle", "sums", "weeks")
RITES = ("stick", "door", "finale", "crown")
IN_EVERY_RUN = (
    "answers",
    "meanwhile",
    "moves in classes",
    "uses of a parents' key",
    "new teachers' keys",
)
Row = Mapping[str, Any]


class OwnAnswer(NamedTuple):
    """To a sum that was asked meanwhile. These are in no log."""

    room: str
    person: int
    number: int
    question: str
    right: bool


class Taps:
    """What the players know that they did. Rooms go by their tokens."""

    def __init__(self) -> None:
        self.sent: dict[tuple[str, int, str], int | None] = {}
        """In order: room, version and action. At a class's table, with the pupil's id."""
        self.keepsakes = defaultdict[str, list[str]](list)
        """The choices that were acknowledged."""
        self.meanwhile = Counter[OwnAnswer]()
        """How often each was acknowledged. One that never was may have counted all the same."""
        self.parents_keys = defaultdict[str, list[int]](list)
        """The id as a host that each use gave a device, which had been removed in between."""
        self.teachers_keys = defaultdict[str, list[str]](list)
        """By a class's entrance: each new key that was acknowledged."""


class Moment(NamedTuple):
    rules: AnyGame
    state: Any
    campaign: Any
    action: str


class Books:
    """Raises AssertionError for whatever is lost or doubled. A room must keep to one game, and
    outside a class to its seats. Two who may perform a rite must choose the same."""

    def __init__(self, rows: Mapping[str, Sequence[Row]], taps: Taps) -> None:
        texts = {row["token"]: row["document"] for row in rows["rooms"]}
        self.classes = {
            t: documents.load_class(d) for t, d in texts.items() if "class" in json.loads(d)
        }
        self.rooms = {t: documents.load(d) for t, d in texts.items() if t not in self.classes}
        self.moments: dict[str, dict[int, Moment]] = {}
        """By room and version, but for the lobby's."""
        self.counted = Counter[str]()
        self._taps, self._tokens = taps, {row["id"]: row["token"] for row in rows["rooms"]}
        self._rows = defaultdict[tuple[str, str], list[Row]](list)
        for table in TABLES[1:]:
            for row in rows[table]:
                self._rows[table, self._tokens[row["room"]]].append(row)
        self._rites = {(t, v): a for t, v, a in taps.sent if a.partition(":")[0] in RITES}
        self._answers: dict[tuple[str, int, str], FirstAnswer] = {}
        for token, room in self.rooms.items():
            self._replay(token, room)
        self._add_up_answers()
        self._check_keys()

    def _check_keys(self) -> None:
        """Nothing else takes an id while a house plays, so a use that counts takes the next one."""
        for token, ids in self._taps.parents_keys.items():
            room = self.rooms[token]
            assert ids == list(range(ids[0], room.last_id + 1)), "a key's uses do not add up"
            assert [host.id for host in room.hosts[1:]] == ids[-1:], "a key's last use is lost"
            self.counted["uses of a parents' key"] += len(ids)
        stored = {class_.entrance: key for key, class_ in self.classes.items()}
        for entrance, keys in self._taps.teachers_keys.items():
            assert stored[entrance] == keys[-1], "a teacher's new key is lost"
            self.counted["new teachers' keys"] += len(keys)

    def _matches(self, token: str) -> Iterator[list[replay.Logged]]:
        log = list[replay.Logged]()
        for row in sorted(self._rows["moves", token], key=lambda row: row["revision"]):
            if log and row["seat"] is None:
                yield log
                log = []
            draws = json.loads(row["draws"])
            log.append(replay.Logged(row["seat"], row["action"], draws, row["version"]))
        if log:
            yield log

    def _replay(self, token: str, room: Room) -> None:
        rules, matches = GAMES[room.game], list(self._matches(token))
        moments = self.moments[token] = {}
        legacy, campaign, ends = room.campaign and rules.legacy, None, []
        for number, log in enumerate(matches):
            if legacy:
                at_the_start = replay.options_of(rules, log[0]).campaign or legacy.campaign_type()
                assert campaign in (None, at_the_start), "a campaign is not what its games made it"
                campaign = at_the_start
            state = self._play(token, log, campaign)
            version, is_last = log[-1].version, number == len(matches) - 1
            if rules.result(state) is None:
                assert is_last, "a game was left unfinished"
                break
            ends.append(state)
            self.counted["games together" if getattr(state, "team", None) else "other games"] += 1
            # Rites are not logged. Each takes a version, and so does the way to the lobby.
            left = (
                room.version + bool(room.match) if is_last else matches[number + 1][0].version - 1
            )
            if legacy:
                if rules.meanwhile:
                    # No log says when a jar was full. `_check_jar` counts its fireflies.
                    start = None if is_last else matches[number + 1][0]
                    later = replay.options_of(rules, start).campaign if start else room.campaign
                    fireflies = (later.lured - campaign.lured) * IN_A_JAR
                    campaign = rules.meanwhile.spend(campaign, fireflies)[0]
                campaign = legacy.after(campaign, state)
                moments[version] = moments[version]._replace(campaign=campaign)
                campaign = self._hold_ceremony(token, range(version, left - 1), moments[version])
                while legacy.rite(campaign) and not (is_last and room.match):
                    campaign = legacy.perform(campaign)
            else:
                assert left == version + 1, "a version is unaccounted for"
        if room.match:
            assert room.version in moments, "a move is missing"
            assert room.match.state == moments[room.version].state, "a room is not as its log says"
        if legacy and matches:
            assert room.campaign == campaign, "a campaign is not what its games made it"
        self._count_games(token, room, ends)

    def _play(self, token: str, log: list[replay.Logged], campaign: Any) -> Any:
        room, moments, before = self.rooms[token], self.moments[token], None
        versions = [move.version for move in log]
        assert len({*versions, *moments}) == len(log) + len(moments), "a move is stored twice"
        assert versions == list(range(versions[0], versions[-1] + 1)), "a move is missing"
        for state, _events, move in replay.play_through(room.rules, log):
            if move.seat and not move.action.startswith("option "):
                turn, tap = room.rules.actions(before), (token, move.version - 1, move.action)
                assert (turn.seat, move.action in turn.actions) == (move.seat, True)
                if tap in self._taps.sent:
                    asks = room.rules.first_answer
                    if answer := asks and asks(before, move.action):
                        self._answers[tap] = answer
                else:
                    assert not room.kind.is_open or room.seats[move.seat].bot, "a move had no tap"
            moments[move.version], before = Moment(room.rules, state, campaign, move.action), state
        self.counted["moves"] += len(log)
        self.counted["moves in classes"] += 0 if room.kind.is_open else len(log)
        return before

    def _hold_ceremony(self, token: str, versions: range, end: Moment) -> Any:
        legacy, campaign = end.rules.legacy, end.campaign
        for version in versions:
            action = self._rites.get((token, version))
            choices = {legacy.rite(campaign): legacy.perform(campaign), **legacy.choices(campaign)}
            assert action, "a rite had no tap"
            assert action in choices, "a rite was not due"
            campaign = choices[action]
            self.moments[token][version + 1] = end._replace(campaign=campaign, action=action)
            self.counted[action.partition(":")[0]] += 1
        return campaign

    def _count_games(self, token: str, room: Room, ends: list[Any]) -> None:
        rows = sorted(self._rows["matches", token], key=lambda row: row["revision"])
        kept = [msgspec.json.decode(row["finished"], type=Finished).state for row in rows]
        kept = [msgspec.convert(state, room.rules.state_type) for state in kept]
        assert kept == (ends if room.kind.is_open else []), "the finished games do not add up"
        if not isinstance(room.kind, House):
            return
        numbers = sorted(row["number"] for row in self._rows["chronicle", token])
        assert numbers == list(range(1, room.kind.games + 1)), "the chronicle has a gap"
        assert [row["number"] for row in rows] == numbers[len(numbers) - len(ends) :]
        choices = [action.split(":")[1:] for action in self._taps.keepsakes[token]]
        assert len({(who, n) for who, _verb, n, _thing in choices}) == len(choices), "chosen twice"
        for person, _verb, number, thing in choices:
            own = household_of(room).of(int(person))
            assert (thing in own.paints, int(number) < own.chosen) == (True, True), "a lost choice"
        for player in room.seats.values():
            own = household_of(room).of(player.id)
            assert own.chosen + own.owed == (0 if player.bot else len(ends)), "presents are amiss"
            assert len(list(own.owned())) == own.chosen, "keepsakes are amiss"
            self.counted["keepsakes"] += own.chosen

    def _add_up_answers(self) -> None:
        given = defaultdict[tuple[str, int], list[FirstAnswer]](list)
        for tap, pupil in self._taps.sent.items():
            if answer := self._answers.get(tap):
                token, version, _action = tap
                room, asked = self.rooms[token], self.moments[token][version].state
                if not room.kind.is_open:
                    given[self._tokens[room.kind.of], pupil].append(answer)
                else:
                    given[token, room.seats[room.rules.actions(asked).seat].id].append(answer)
        self.counted["answers"] = len(self._answers)
        assert max(self._taps.meanwhile.values(), default=0) <= 1, "a sum counted twice"
        self.counted["meanwhile"] = self._taps.meanwhile.total()
        for token, room in self.rooms.items():
            if room.kind.is_open:
                self._check_records(token, room.players, given)
                self._check_jar(token, room, given)
        for token, class_ in self.classes.items():
            pupils = [
                seating.numbered(self.rooms[p.table], p.id) if p.table else p for p in class_.pupils
            ]
            self._check_records(token, pupils, given)

    def _check_records(self, token: str, people: Sequence[Any], given: Mapping[Any, list]) -> None:
        stored, weeks = defaultdict[int, dict[str, Tally]](dict), Counter()
        for row in self._rows["sums", token]:
            stored[row["person"]][row["question"]] = Tally(row["asked"], row["correct"], row["run"])
            weeks.update({(row["person"], name): row[name] for name in ("asked", "correct")})
        for player in people:
            logged, sums = given[token, player.id], stored.pop(player.id, {})
            if own := self._own_answers(token, player.id):
                _check_in_any_order(player.knows, sums, logged, own)
            else:
                _check_in_order(player, sums, logged)
        assert not stored, "the sums do not add up"
        for row in self._rows["weeks", token]:
            weeks.subtract({(row["person"], name): row[name] for name in ("asked", "correct")})
        assert not any(weeks.values()), "the weeks do not add up"

    def _own_answers(self, token: str, person: int) -> dict[OwnAnswer, int]:
        def recorded_in(table: str) -> str:
            kind = self.rooms[table].kind
            return table if kind.is_open else self._tokens[kind.of]

        taps = self._taps.meanwhile.items()
        return {own: n for own, n in taps if (recorded_in(own.room), own.person) == (token, person)}

    def _check_jar(self, token: str, room: Room, given: Mapping[Any, list]) -> None:
        logged = sum(answer.right for player in room.players for answer in given[token, player.id])
        recorded = sum(row["correct"] for row in self._rows["sums", token])
        spent = getattr(room.campaign, "lured", 0) * IN_A_JAR
        assert room.jar + spent == recorded - logged, "the fireflies do not add up"


def _check_in_order(who: Any, stored: Mapping[str, Tally], logged: Sequence[FirstAnswer]) -> None:
    start = learner.at_age(getattr(who, "age", None))
    knows = who.knows and replace(who.knows, first_race=False)
    due, sums = None, dict[str, Tally]()
    for question, right, _helped in logged:
        due = learner.after(due or start, question, right=right)
        asked, correct, run, _ = sums.get(question, Tally(0, 0))
        sums[question] = Tally(asked + 1, correct + right, (run + 1) * right)
    assert knows == due, "what a child knows is not what they answered"
    assert stored == sums, "the sums do not add up"


def _check_in_any_order(
    knows: Any,
    stored: Mapping[str, Tally],
    logged: Sequence[FirstAnswer],
    own: Mapping[OwnAnswer, int],
) -> None:
    """For a child who has also answered meanwhile, at moments that no log tells."""
    certain = Counter((a.question, a.right) for a in (*logged, *(a for a in own if own[a])))
    doubtful = Counter((a.question, a.right) for a in own if not own[a])
    found = Counter[tuple[str, bool]]()
    for question, tally in stored.items():
        found.update({(question, True): tally.right, (question, False): tally.asked - tally.right})
    assert certain <= found, "a sum is not stored"
    assert found <= certain + doubtful, "a sum is stored twice"
    assert (knows.answers if knows else 0) == found.total(), "an estimate has missed a sum"
