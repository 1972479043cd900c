"""Pairings, standings and prizes to post."""

from flask import Blueprint

blueprint = Blueprint("sharing", __name__)
