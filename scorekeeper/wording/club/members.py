"""The list of members in words."""

from scorekeeper.club.members.lists import LineKind, ListSaved
from scorekeeper.club.people import PlayerUse
from scorekeeper.core.phrases import counted

WHY_UNTICKED: dict[LineKind, str] = {
    "heading": "This looks like a heading.",
    "section": "This looks like the title of a section.",
    "note": "This looks like a note.",
    "above-heading": "This is above the headings of the columns.",
}

# Each of these follows a person's name.
WHY_NOT_DELETED = {
    PlayerUse.LADDER: "has games on the ladder",
    PlayerUse.RESULT: "is in a result that is friendly or was taken back",
    PlayerUse.GAME: "is in a game under Past games",
    PlayerUse.TABLE: "has been given a table on a club night",
    PlayerUse.EVENT: "is entered in a tournament",
    PlayerUse.MERGE: "has another name merged into theirs",
}


def list_saved(saved: ListSaved) -> str:
    sentences = [f"Added {counted(saved.added, 'member')}."]
    if saved.already_there:
        sentences.append(f"{saved.already_there} already on the list.")
    if saved.rated:
        sentences.append(f"Gave {counted(saved.rated, 'opening rating')}.")
    if saved.grouped:
        sentences.append(f"Put {counted(saved.grouped, 'player')} in a group.")
    return " ".join(sentences)
