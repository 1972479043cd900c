"""The club's ratings: the systems that give them, and the tables that show them."""
