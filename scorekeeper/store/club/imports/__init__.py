"""Importing files of results: planning what a file would add, saving that, and taking an import back."""
