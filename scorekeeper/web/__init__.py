"""The pages and the JSON routes. `create_app` is all that is public here."""

from scorekeeper.web.app import create_app

__all__ = ["create_app"]
