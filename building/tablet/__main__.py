"""`python -m building.tablet` writes the site to `dist/tablet`."""

import shutil
import tempfile
from pathlib import Path

from building import ROOT
from building.tablet.publishing import publish
from building.tablet.staging import stage

site = ROOT / "dist" / "tablet"
with tempfile.TemporaryDirectory() as folder:
    print("Building the tablet edition. This takes a minute.", flush=True)
    stage(Path(folder))
    shutil.rmtree(site, ignore_errors=True)
    publish(Path(folder), site)
megabytes = sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) / 1e6
print(f"Wrote {site}, {megabytes:.1f} MB. Put that folder on any https host.")
