"""Building something slow once for a whole run, however many processes the tests are spread over."""

import os
import shutil

from scorekeeper.store.db.folder import holding_lock


def built_once(tmp_path_factory, name, build):
    """Returns the folder that `build` has filled. A process that comes second waits for the first."""
    own = tmp_path_factory.getbasetemp()
    place = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / name
    place.mkdir(exist_ok=True)
    with holding_lock(place, "start", wait=1200, refusal=f"Another process is still building {name}."):
        if not (place / "done").exists():
            shutil.rmtree(place / "built", ignore_errors=True)
            (place / "built").mkdir()
            build(place / "built")
            (place / "done").touch()
    return place / "built"
