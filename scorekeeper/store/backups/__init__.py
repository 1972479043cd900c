"""Backups: the archive, making and restoring one, and automatic copies."""
