"""From entry to rating: a federation's rating list before an event, and the results for it afterwards."""

from scorekeeper.web.tournament.rating.pages import blueprint

__all__ = ["blueprint"]
