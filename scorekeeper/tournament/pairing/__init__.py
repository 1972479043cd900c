"""Pairing a division's next round. The outcome is a command, so what is stored never depends on pairing again."""
