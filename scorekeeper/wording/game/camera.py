"""A correction that a photograph suggests, in words."""

from scorekeeper.game.actions import Action, Challenge
from scorekeeper.game.camera.mending import Offer
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.setup import Setup
from scorekeeper.wording.game import corrections, narration


def offer_sentences(offer: Offer) -> list[str]:
    """Return what a correction would do to each turn and to the result."""
    setup = offer.plan.before.setup
    taken_off = [_taken_off(setup, line, entered) for line, entered in offer.taken_off]
    return taken_off + corrections.plan_effects(offer.plan)


def _taken_off(setup: Setup, line: PlayLine, entered: Action | None) -> str:
    play = narration.label(line)
    player = setup.name(line.seat)
    if isinstance(entered, Challenge):
        return f"{play} was challenged off by {setup.name(entered.by)}, and {player} lost that turn."
    if entered:
        return f"{play} was taken off, and {player} lost that turn."
    return f"{play} was taken back, and it is still {player}'s turn."
