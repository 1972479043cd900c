"""What the pages about members share."""

from flask import Blueprint

blueprint = Blueprint("members", __name__, url_prefix="/club/players")
