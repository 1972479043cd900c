"""The type of every kind of file that Scorekeeper serves or sends.

Python would otherwise ask the system, and any program on Windows can change the registry's answer. A browser refuses a
script, a style sheet or an icon that comes as text/plain.
"""

import mimetypes

MEDIA_TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".js": "text/javascript",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

for suffix, media_type in MEDIA_TYPES.items():
    mimetypes.add_type(media_type, suffix)
