"""The list of members and guests. Each module adds its pages to the one blueprint."""

from scorekeeper.web.club.members import deleting, editing, groups, importing, listing
from scorekeeper.web.club.members.common import blueprint

__all__ = ["blueprint", "deleting", "editing", "groups", "importing", "listing"]
