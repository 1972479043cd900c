"""Sending a file to a real server, as its director."""

import io
import re
import time
from http.client import HTTPResponse

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.helpers.servers import KEY, Server

HEADERS = {"Authorization": f"Bearer {KEY}"}


def send_file(
    server: Server, path: str, field: str, content: bytes, name: str = "upload", **fields: str
) -> tuple[HTTPResponse, bytes]:
    boundary, body = encode_multipart({field: FileStorage(io.BytesIO(content), name), **fields})
    return server.request(path, body, HEADERS | {"Content-Type": f'multipart/form-data; boundary="{boundary}"'})


def upload(server, path, field, content, name="upload", **fields):
    """Return the page that follows an upload, once it has stopped changing."""
    reply, page = send_file(server, path, field, content, name, **fields)
    address = reply.headers["Location"]
    return settled_page(server, address) if address else page.decode()


def settled_page(server: Server, address: str) -> str:
    """Return a page once it no longer shows how far some work has got."""
    while re.search(rb"<progress[^>]* value=", page := server.request(address, None, HEADERS)[1]):
        time.sleep(0.1)
    return page.decode()
