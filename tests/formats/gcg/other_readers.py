"""Models of what other programs make of a GCG file's racks and scores, from reading their source."""

from collections import Counter
from itertools import pairwise

from scorekeeper.formats.gcg.notation import faces_of, from_gcg
from scorekeeper.formats.gcg.parsing import parse_gcg
from scorekeeper.game.equipment.tiles import read_word

RACK = 7


def turns(data, tiles):
    """Each event, with its rack, the tiles that it lays for good, and the tiles that are off the board before it."""
    unplayed = tiles.counts.copy()
    for event, following in pairwise([*parse_gcg(data.decode()).events, None]):
        stands = event.kind == "play" and not (following and following.kind == "withdrawal")
        laid = _laid(event, tiles) if stands else Counter()
        yield event, Counter(faces_of(event.rack, tiles)), laid, unplayed
        unplayed = unplayed - laid


def _laid(event, tiles):
    return Counter(tile.face for tile in read_word(from_gcg(event.tiles, tiles)) if tile)


def racks_refused(data, tiles):
    """The lines on which Macondo, whose reader Woogles uses too, would refuse the rack."""
    written, refused = data.decode().split("\n"), []
    for event, rack, _, unplayed in turns(data, tiles):
        leaving = _laid(event, tiles) if event.kind == "play" else Counter()
        if event.kind == "exchange":
            back = written[event.line - 1].split()[2].removeprefix("-")
            if back.isdecimal():  # Macondo takes that many bytes from the front of the rack.
                back = event.rack.encode()[: int(back)].decode(errors="replace")
            leaving = Counter(faces_of(back, tiles))
            if leaving.total() != int(event.tiles if event.tiles.isdecimal() else leaving.total()) or not leaving:
                refused.append(event.line)
        if event.kind in ("play", "pass", "exchange") and not (rack and leaving <= rack <= unplayed):
            refused.append(event.line)
    return refused


def out_on_woogles(data, tiles):
    """The lines that Woogles takes for going out: the whole rack is played, and the rest fit on the other rack."""
    return [
        event.line
        for event, rack, laid, unplayed in turns(data, tiles)
        if laid and laid == rack and (unplayed - rack).total() <= RACK
    ]
