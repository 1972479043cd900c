"""Taking over an event from a file."""

from flask import Blueprint

blueprint = Blueprint("takeover", __name__)
