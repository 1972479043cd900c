"""The word judge, and the pages for word lists."""
