"""Building the tablet edition: `staging` lays out its files, and `publishing` packs them for a host."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
