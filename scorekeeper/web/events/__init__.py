"""The events pages."""

from flask import Blueprint

blueprint = Blueprint("events", __name__)
