"""A division's plan of rounds as a whole: its shape, why it might not be playable, and ready ones to choose from."""
