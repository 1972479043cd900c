"""What the director is told of a restore, by the page and by the command."""

from collections.abc import Sequence

from scorekeeper.core.phrases import counted, joined
from scorekeeper.wording.dates import moment

_LINKS_NAMED = 5
_KEY_KEPT_OUT = "The director's key in the backup has been replaced since, and stays replaced."
_NOT_KNOWN = (
    "This computer cannot know what was revoked after the backup was made. Every link in it works again: revoke any "
    "that should not, under Set-up, Connect tablets. If the director's key was replaced since, replace it again."
)


def restored_sentence(made_at: str) -> str:
    return f"Restored the backup of {moment(made_at)}."


def restore_report(made_at: str, about_links: Sequence[str]) -> str:
    return " ".join([restored_sentence(made_at), *about_links])


def revocation_sentences(links: Sequence[tuple[str, str]], director_key: bool, is_known: bool) -> list[str]:
    """Say which links, each a role and a label, were kept revoked, whether the key was, and if that cannot be known."""
    sentences = []
    if links:
        names = [f"{label} ({role})" if label else f"an unnamed {role} link" for role, label in links[:_LINKS_NAMED]]
        if others := len(links) - len(names):
            names.append(counted(others, "other"))
        sentences.append(f"Kept {counted(len(links), 'link')} revoked that the backup had in use: {joined(names)}.")
    if director_key:
        sentences.append(_KEY_KEPT_OUT)
    return sentences if is_known else [*sentences, _NOT_KNOWN]
