"""The home page, and the director's pages for settings, tablets and backups."""
