"""Reading a board from a photograph, offline. It needs the extra `photo`, but this module and `seen` load without it.

`reading.py` is the way in. It opens the picture (`picture.py`), finds the squares (`grid/`), has a small network say
what each one shows (`network.py`), and weighs that against the rest of the board. No word list is consulted.
"""

import os
from functools import cache
from importlib.util import find_spec

MAX_PHOTO_BYTES = 20_000_000
MAX_PHOTO_PIXELS = 64_000_000

# A photograph takes one core, and leaves the rest for turns. NumPy and OpenCV read these when they are first imported.
for _variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(_variable, "1")


@cache
def can_read_photos() -> bool:
    """Return whether the extra `photo` is installed."""
    return find_spec("cv2") is not None
