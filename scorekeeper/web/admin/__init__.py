"""The pages that belong to the whole installation: home, settings, connecting tablets, and backups."""
