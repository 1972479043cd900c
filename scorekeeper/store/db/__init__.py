"""The database and the data folder: connections, transactions, faults, locks, migrations and settings."""
