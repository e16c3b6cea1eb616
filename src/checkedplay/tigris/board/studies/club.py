"""A club's standings, from entries that name their games and players."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from checkedplay.counts import normalise, quote
from checkedplay.errors import InputError, at
from checkedplay.tigris.board.rules.layout import MAX_PLAYERS, MIN_PLAYERS
from checkedplay.tigris.board.studies.scores import Entry, whole_points
from checkedplay.tigris.scoring import COLOURS, Portfolio, place_treasures, places


class Member(NamedTuple):
    """One player's results. Points are counted before treasures, and the floor after."""

    player: str
    games: int
    wins: float  # a shared first place is split
    mean_floor: float
    mean_points: list[float]
    weakest: list[str]  # the colour with the fewest points, or all that tie for it


class Club(NamedTuple):
    """The members, most wins first, and who won each game."""

    standings: list[Member]
    winners: list[tuple[str, list[str]]]


class _Result(NamedTuple):
    points: Portfolio
    floor: int
    win: Fraction


def club_standings(sheets: Mapping[str, Sequence[Entry]]) -> Club:
    """Settle each game by leximin, after treasures. A game's name counts within its own sheet."""
    names: dict[str, str] = {}
    results = defaultdict(list)
    winners = []
    for source, entries in sheets.items():
        with at(source):
            for title, game in _games(entries):
                seated = [names.setdefault(_key(e.player), e.player or "") for e in game]
                finals = [place_treasures(entry.points, _treasures(entry)) for entry in game]
                best = [name for name, n in zip(seated, places(finals), strict=True) if n == 1]
                winners.append((title, best))
                for name, entry, final in zip(seated, game, finals, strict=True):
                    win = Fraction(name in best, len(best))
                    results[name].append(_Result(entry.points, min(final), win))
    members = [_member(name, played) for name, played in results.items()]
    return Club(sorted(members, key=lambda m: (-m.wins, m.games, -m.mean_floor)), winners)


def _games(entries: Iterable[Entry]) -> list[tuple[str, list[Entry]]]:
    """Group the entries. An empty game cell continues the game above, as a merged cell does."""
    games: dict[str, tuple[str, list[Entry]]] = {}
    title = ""
    for entry in entries:
        title = (entry.game or title).removesuffix(".0")  # as a spreadsheet may write a number
        if not title or not entry.player:
            raise InputError(f"{entry.place} names no {'player' if title else 'game'}")
        _, game = games.setdefault(_key(title), (title, []))
        if _key(entry.player) in (_key(other.player) for other in game):
            raise InputError(
                f"{entry.place}: {quote(entry.player)} is in game {quote(title)} twice; "
                "give each game a name of its own"
            )
        if len(game) == MAX_PLAYERS:
            raise InputError(f"{entry.place}: game {quote(title)} has over {MAX_PLAYERS} players")
        game.append(entry)
    for title, game in games.values():
        if len(game) < MIN_PLAYERS:
            raise InputError(f"{game[0].place}: game {quote(title)} has only one player")
    return list(games.values())


def _key(name: str | None) -> str:
    return " ".join(normalise(name or "").split())


def _treasures(entry: Entry) -> int:
    return whole_points(entry.treasures or "0", f"{entry.place}, treasures")


def _member(name: str, played: Sequence[_Result]) -> Member:
    points, floors, wins = zip(*played, strict=True)
    totals = list(map(sum, zip(*points, strict=True)))
    weakest = [colour for colour, n in zip(COLOURS, totals, strict=True) if n == min(totals)]
    games = len(played)
    return Member(
        name, games, float(sum(wins)), sum(floors) / games, [n / games for n in totals], weakest
    )
