"""Keeping the data safe: the backup file, making and restoring one, automatic copies, and verifying the data."""
