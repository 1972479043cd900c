"""From entry to rating."""

from flask import Blueprint

blueprint = Blueprint("rating", __name__)
