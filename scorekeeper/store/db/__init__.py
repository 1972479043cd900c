"""The database itself: its folder, connections, transactions and migrations."""
