"""The codec's old address."""

from scorekeeper.core.codec import from_json, to_json

__all__ = ["from_json", "to_json"]
