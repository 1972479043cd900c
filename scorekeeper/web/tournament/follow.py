"""A player's own page."""

from flask import Blueprint

blueprint = Blueprint("follow", __name__)
