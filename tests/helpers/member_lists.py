"""Reading a list of members in a test."""

from scorekeeper.formats.people.members import read_members


def member_names(data, answer=""):
    """The names that would be ticked at first."""
    return [listed.name for listed in read_members(data, answer) if listed.kind == "person"]
