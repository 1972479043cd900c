"""Laying a play on the table, and taking it off again when it is challenged."""

import re
from difflib import get_close_matches

from scorekeeper.game.actions import Challenge, Play, Points
from scorekeeper.game.checks.tile_counts import play_doubt
from scorekeeper.game.engine.copying import replace, with_added, with_item
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine
from scorekeeper.game.engine.scoring import score_play
from scorekeeper.game.engine.state import GameState, OpenPlay
from scorekeeper.game.engine.turn_order import end_turn
from scorekeeper.game.equipment.board import read_position
from scorekeeper.game.equipment.spelling import word_normalizer
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.rules import Rules


def power_blanks_used(play: Play | Points) -> int:
    if isinstance(play, Points):
        return int(bool(play.power_blank))
    return sum(tile.kind == "power" for _, tile in play.laid)


def lay_tiles(state: GameState, play: Play) -> GameState:
    rules, seat = state.rules, state.turn
    board = {**state.board, **dict(play.laid)}
    scored = score_play(rules, board, play.laid, read_position(play.at)[1])
    points = play.announced if rules.counts == "announced" and play.announced is not None else scored.score
    line = PlayLine(
        index=state.applied,
        seat=seat,
        action=play,
        points=points,
        claimed=points,
        scored=scored,
        words=tuple(word.spelling for word in scored.words),
        doubt=doubt.message if play.confirmed and (doubt := play_doubt(state, play)) else None,
    )
    kept = max(0, state.racks[seat] - len(play.laid) + power_blanks_used(play))
    drawn = min(state.pouch, max(0, rules.rack_size - kept))
    after = replace(state, board=board, pouch=state.pouch - drawn, racks=with_item(state.racks, seat, kept + drawn))
    return _played(state, after, line)


def lay_points(state: GameState, play: Points) -> GameState:
    fold = word_normalizer(state.rules.tiles)
    words = tuple(fold(word) or word for word in re.findall(r"[^\s,]+", plain_word(play.word or "")))
    line = PlayLine(
        index=state.applied,
        seat=state.turn,
        action=play,
        points=play.points,
        claimed=play.points,
        scored=None,
        words=words,
    )
    return _played(state, replace(state, board_known=False), line)


def _played(before: GameState, after: GameState, line: PlayLine) -> GameState:
    held = max(0, after.power_blanks[line.seat] - power_blanks_used(line.action))
    open_play = OpenPlay(line, len(before.lines), replace(before, open_play=None))
    after = replace(after, power_blanks=with_item(after.power_blanks, line.seat, held), open_play=open_play)
    return end_turn(replace(after.with_line(line), passes=0, zeros=0))


def named_words(rules: Rules, challenge: Challenge) -> list[str]:
    """The words that the challenger picked, where the rules allow picking; else none."""
    if rules.challenge_words == "all":
        return []
    return list(dict.fromkeys(plain_word(word) for word in challenge.words or ()))


def challenged_words(rules: Rules, play: PlayLine, challenge: Challenge) -> tuple[str, ...]:
    """The words that are judged and paid for. A named one still counts if a correction has since changed it."""
    named = named_words(rules, challenge)
    formed = [word for word in play.words if not named or plain_word(word) in named]
    changed = [word for word in named if word not in map(plain_word, formed)]
    return (*formed, *changed)[: len(play.words) or None]


def _as_on_board(play: PlayLine, words: tuple[str, ...]) -> tuple[str, ...]:
    """Challenged words, with each that a correction has changed replaced by the most like it that the play forms."""
    found = [word for word in words if word in play.words]
    for word in words:
        if word not in play.words:
            found += get_close_matches(word, [each for each in play.words if each not in found], n=1, cutoff=0)
    return tuple(found)


def failed_challenge_costs_turn(rules: Rules) -> bool:
    return rules.challenge == "double"


def settle_challenge(state: GameState, challenge: Challenge, challenged: OpenPlay) -> GameState:
    rules, player = state.rules, challenged.line.seat
    words = challenged_words(rules, challenged.line, challenge)
    seat, points = challenge.by, 0
    costs_turn = challenge.verdict != "invalid" and failed_challenge_costs_turn(rules) and state.status == "playing"
    if challenge.verdict == "invalid":
        state = _withdraw(state, challenged)
    elif costs_turn:
        state = replace(state, owed=with_added(state.owed, challenge.by, 1))
    elif rules.challenge == "per-word":
        seat, points = player, rules.challenge_points * max(1, len(words))
    elif rules.challenge == "per-play":
        seat, points = player, rules.challenge_points
    elif rules.challenge == "challenger-pays":
        points = -rules.challenge_points
    line = ChallengeLine(
        index=state.applied,
        seat=seat,
        action=challenge,
        points=points,
        player=player,
        words=words,
        on_board=_as_on_board(challenged.line, words),
        costs_turn=costs_turn,
    )
    return replace(state, open_play=None).with_line(line)


def _withdraw(state: GameState, challenged: OpenPlay) -> GameState:
    line, before = challenged.line, challenged.before
    return replace(
        state,
        board=before.board,
        board_known=before.board_known,
        pouch=before.pouch,
        racks=with_item(state.racks, line.seat, before.racks[line.seat]),
        power_blanks=before.power_blanks,
        points=with_added(state.points, line.seat, -line.points),
        lines=with_item(state.lines, challenged.position, replace(line, points=0, withdrawn=True)),
        # The run of scoreless turns goes on from before the play, through any turns lost since.
        zeros=before.zeros + 1 + state.zeros,
    )
