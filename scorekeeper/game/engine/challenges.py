"""What a challenge does: which words it is about, what a wrong one costs, and taking a phony off the board."""

from difflib import get_close_matches

from scorekeeper.game.actions import Challenge
from scorekeeper.game.engine.copying import replace, with_added, with_item
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine
from scorekeeper.game.engine.state import GameState, OpenPlay
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.rules import Rules


def named_words(rules: Rules, challenge: Challenge) -> list[str]:
    """Return the words that the challenger picked, or none if the rules do not let a challenger pick."""
    if rules.challenge_words == "all":
        return []
    return list(dict.fromkeys(plain_word(word) for word in challenge.words or ()))


def challenged_words(rules: Rules, play: PlayLine, challenge: Challenge) -> tuple[str, ...]:
    """Return the words that are judged and paid for.

    A named word still counts if a correction has since changed it, but no more words count than the play forms.
    """
    named = named_words(rules, challenge)
    formed = [word for word in play.words if not named or plain_word(word) in named]
    changed = [word for word in named if word not in map(plain_word, formed)]
    words = (*formed, *changed)
    return words[: len(play.words)] if play.words else words


def failed_challenge_costs_turn(rules: Rules) -> bool:
    return rules.challenge == "double"


def settle_challenge(state: GameState, challenge: Challenge, challenged: OpenPlay) -> GameState:
    """Return the state after a challenge that has its verdict."""
    rules = state.rules
    player = challenged.line.seat
    words = challenged_words(rules, challenged.line, challenge)
    stands = challenge.verdict != "invalid"
    costs_turn = stands and failed_challenge_costs_turn(rules) and state.status == "playing"
    points = {
        "per-word": rules.challenge_points * max(1, len(words)),
        "per-play": rules.challenge_points,
        "challenger-pays": -rules.challenge_points,
    }
    if not stands:
        state = _withdraw(state, challenged)
    elif costs_turn:
        state = replace(state, owed=with_added(state.owed, challenge.by, 1))
    line = ChallengeLine(
        index=state.actions_applied,
        seat=player if stands and rules.challenge in ("per-word", "per-play") else challenge.by,
        action=challenge,
        points=points.get(rules.challenge, 0) if stands else 0,
        player=player,
        words=words,
        on_board=_as_on_board(challenged.line, words),
        costs_turn=costs_turn,
    )
    return replace(state, open_play=None).with_line(line)


def _as_on_board(play: PlayLine, words: tuple[str, ...]) -> tuple[str, ...]:
    """Return the challenged words, with the play's nearest word in place of each that a correction has changed."""
    found = [word for word in words if word in play.words]
    for word in words:
        if word not in play.words:
            found += get_close_matches(word, [each for each in play.words if each not in found], n=1, cutoff=0)
    return tuple(found)


def _withdraw(state: GameState, challenged: OpenPlay) -> GameState:
    """Take a play's tiles and points back. Its line stays, marked as withdrawn."""
    line = challenged.line
    before = challenged.before
    return replace(
        state,
        board=before.board,
        board_known=before.board_known,
        pouch=before.pouch,
        racks=with_item(state.racks, line.seat, before.racks[line.seat]),
        power_blanks=before.power_blanks,
        points=with_added(state.points, line.seat, -line.points),
        lines=with_item(state.lines, len(before.lines), replace(line, points=0, withdrawn=True)),
        # The run of scoreless turns goes on from before the play, through any turns lost since.
        scoreless_in_a_row=before.scoreless_in_a_row + 1 + state.scoreless_in_a_row,
    )
