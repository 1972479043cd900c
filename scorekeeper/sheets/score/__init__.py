"""The parts of a game's score sheet. `rows` and `content` hold what it says; the others lay that out."""
