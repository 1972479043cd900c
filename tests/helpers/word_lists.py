"""Giving a club a word list of its own, as the director does."""

import io
import time


def add_list(pages, name, words="CAT DOG HORN", **more):
    file = (io.BytesIO("\n".join(words.split()).encode()), "words.txt")
    pages.open("/word-lists").press("Read the file", file=file, name=name, **more)
    while pages.html.select_one("progress"):
        time.sleep(0.05)
        pages.open(pages.url)
    pages.press(f"Save as {name}")
