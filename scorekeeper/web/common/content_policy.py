"""The content security policy of a reply."""


def content_policy(loads: str = "default-src 'self'", *, framed_by: str = "'none'") -> str:
    """Return the header's value. `loads` says what the page may load, and `framed_by` who may show it in a frame."""
    return f"{loads}; base-uri 'none'; form-action 'self'; frame-ancestors {framed_by}"
