"""What must stay unsaid while a game goes on: racks from onlookers, and good words from everyone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from scorekeeper.game.actions import Action, Adjust, Correct, Entry, Exchange, Finish, Pass, Play
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine
from scorekeeper.game.game import Game


def without_racks(game: Game) -> Game:
    """Return the game as an onlooker may see it. Until it is finished, no entry in it names a tile on a rack."""
    hidden = tuple(map(_without_rack, game.journal.entries))
    if game.status == "finished" or hidden == game.journal.entries:
        return game
    return Game.load(game.setup, hidden)


def _without_rack(entry: Entry) -> Entry:
    match entry:
        case Play() | Pass() if entry.rack is not None:
            return replace(entry, rack=None)
        case Exchange():
            return replace(entry, rack=None, tiles=None)
        case Adjust(tiles=str()):
            return replace(entry, tiles=None, note=None)
        case Finish():
            return replace(entry, racks=None)
        case Correct():
            return replace(entry, replacement=tuple(cast(Action, _without_rack(each)) for each in entry.replacement))
    return entry


def words_played(game: Game) -> list[str]:
    """Return every word that a play formed, withdrawn or not, once each."""
    return list(dict.fromkeys(word for line in game.lines if isinstance(line, PlayLine) for word in line.words))


def words_ruled_on(game: Game) -> Iterator[str]:
    """Yield the words that the word list may be quoted on, such as for a definition."""
    # While a game goes on, the words of a withdrawn play are left out, because they would show which one failed.
    everything = game.status == "finished" or game.setup.rules.challenge == "void"
    for line in game.lines:
        upheld = isinstance(line, ChallengeLine) and line.stands and line.by_word_list
        if isinstance(line, PlayLine | ChallengeLine) and (everything or upheld):
            yield from line.words
