"""What is in the box: tiles, boards, the sets that a game can choose, and spelling a word in tiles."""
