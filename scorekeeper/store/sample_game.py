"""A game half played, for a first visit."""

from scorekeeper.game import Challenge, Exchange, Play, new_game
from scorekeeper.game.record import Details, Record
from scorekeeper.store.links import Link
from scorekeeper.store.new_games import import_game
from scorekeeper.words.built_in import BUILT_IN

_TURNS = (
    Play("8F", "HORN"),
    Play("H6", "FARM"),
    Play("10F", "PASTE"),
    Play("9H", "MOB"),
    Play("11E", "BIT"),
    Play("E11", "BLAZE"),
    Exchange(3),
    Play("15A", "QUITE"),
    Play("6H", "FROSTiNG"),
    Challenge(1, ruling="valid"),
)


def add_sample_game(by: Link) -> str:
    """Store the sample, once, and give its id."""
    game = new_game("classic", ["Ann (sample)", "Ben (sample)"])
    for action in _TURNS:
        game = game.enter(action)
    return import_game(Record(game, Details(event="Sample game")), "sample", BUILT_IN, by)[0]
