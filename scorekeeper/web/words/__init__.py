"""The pages of the word judge and of the word lists."""
