"""Reading a PDF back, and what must hold of every printout and of every score sheet."""

import re
from collections import defaultdict
from io import BytesIO
from itertools import accumulate, product

import pdfplumber
from reportlab.lib.units import mm

from scorekeeper.game import Overtime, Resign
from scorekeeper.wording.game.narration import correction_notes, remarks
from scorekeeper.wording.game.results import tally_lines

TOUCHING = 0.3  # Points by which two letters' boxes may meet, for rounding.


def squeezed(text):
    """Without spaces or line ends, so that it does not matter where a line was broken."""
    return re.sub(r"\s", "", text)


class Paper:
    def __init__(self, data):
        with pdfplumber.open(BytesIO(data)) as pdf:
            self.metadata, self.pages = pdf.metadata, pdf.pages
            self.chars = [page.chars for page in self.pages]
            self.curves = [page.curves for page in self.pages]
            self.lines = [page.lines for page in self.pages]
            self.words = [page.extract_words(x_tolerance=1, y_tolerance=1, return_chars=True) for page in self.pages]
        # In the order drawn, so a name that wraps in its column is still in one piece.
        self.page_texts = [squeezed("".join(char["text"] for char in chars)) for chars in self.chars]

    def __contains__(self, text):
        return any(squeezed(text) in page for page in self.page_texts)

    def count(self, text):
        return sum(page.count(squeezed(text)) for page in self.page_texts)

    def find(self, text, page=0):
        """The words of a page that are exactly `text`, from the top."""
        return [word for word in self.words[page] if word["text"] == text]

    def body(self):
        """All pages' text as one, without their running heads and feet."""
        kept = []
        for number, chars in enumerate(self.chars):
            text = self.page_texts[number]
            foot = max(at for at, char in enumerate(chars) if char["text"] == "R" and _reads(chars, at, "Revision"))
            head = next(at for at, char in enumerate(chars) if round(char["size"], 1) != 9) if number else 0
            assert text.endswith(f"Page{number + 1}of{len(self.chars)}")
            kept += chars[head:foot]
        return squeezed("".join(char["text"] for char in kept))

    def board(self, size=15):
        """What is written in each square of the board, by the square's name."""
        for chars, words in zip(self.chars, self.words, strict=True):
            for last in (word for word in words if word["text"] == chr(ord("A") + size - 1)):
                across = [word for word in words if abs(word["top"] - last["top"]) < 0.1 and word["x0"] <= last["x0"]]
                if "".join(word["text"] for word in across) == "ABCDEFGHIJKLMNOPQRSTU"[:size] and len(across) == size:
                    return _squares(chars, across, size)
        return None

    def columns(self):
        """Each seat's (score, running total) pairs from the top, read from under the headings on every page."""
        seats = defaultdict(list)
        for words in self.words:
            totals = [word for word in words if word["text"] == "Total"]
            if not totals:
                continue
            scores = [word for word in words if word["text"] == "Score" and word["top"] == totals[0]["top"]]
            ends = [word["top"] for word in words if word["text"] in ("Subtotal", "far")]
            rows = [word for word in words if totals[0]["bottom"] < word["top"] < min(ends, default=_foot(words)) - 4]
            for seat, (score, total) in enumerate(zip(scores, totals, strict=True)):
                seats[seat] += zip(_figures_under(score, rows), _figures_under(total, rows), strict=True)
        return list(seats.values())

    def finals(self):
        return [int(word["text"]) for words in self.words for word in words if _size(word) == 14]


def _reads(chars, at, text):
    return "".join(char["text"] for char in chars[at : at + len(text)]) == text


def _size(word):
    return round(word["chars"][0]["size"], 1)


def _foot(words):
    return max(word["top"] for word in words if word["text"] == "Revision")


def _figures_under(heading, words):
    return [int(word["text"]) for word in words if abs(word["x1"] - heading["x1"]) < 0.05]


def _squares(chars, across, size):
    first, last = ((word["x0"] + word["x1"]) / 2 for word in (across[0], across[-1]))
    side = (last - first) / (size - 1)
    left, top = first - side / 2, (across[0]["top"] + across[0]["bottom"]) / 2 + 1.6 * mm
    squares = defaultdict(str)
    for char in chars:
        column = ((char["x0"] + char["x1"]) / 2 - left) // side
        row = ((char["top"] + char["bottom"]) / 2 - top) // side
        if 0 <= column < size and 0 <= row < size:
            squares[f"{chr(ord('A') + int(column))}{int(row) + 1}"] += char["text"]
    return dict(squares)


def overlaps(chars):
    """The pairs of letters whose boxes cross."""
    near, found = defaultdict(list), set()
    for char in (char for char in chars if char["text"].strip()):
        across, down = (range(int(char[a] // 12), int(char[b] // 12) + 1) for a, b in (("x0", "x1"), ("top", "bottom")))
        for patch in product(across, down):
            for other in near[patch]:
                wide = min(char["x1"], other["x1"]) - max(char["x0"], other["x0"])
                tall = min(char["bottom"], other["bottom"]) - max(char["top"], other["top"])
                if wide > TOUCHING and tall > TOUCHING:
                    found.add((other["text"], char["text"], round(char["x0"]), round(char["top"])))
            near[patch].append(char)
    return found


def tidy(data):
    """The PDF, once seen to have no text that is too small, overlaps or lies outside the middle 186 x 255 mm."""
    paper = Paper(data)
    for page, chars, curves, lines in zip(paper.pages, paper.chars, paper.curves, paper.lines, strict=True):
        left, top = (page.width - 186 * mm) / 2 - 1, (page.height - 255 * mm) / 2 - 1
        for mark in (*chars, *curves, *lines):
            assert left <= mark["x0"] <= mark["x1"] <= page.width - left, mark
            assert top <= mark["top"] <= mark["bottom"] <= page.height - top, mark
        assert min(round(char["size"], 2) for char in chars) >= 8
        assert overlaps(chars) == set()
    return paper


def faithful(data, game):
    """The tidy sheet, once seen to hold every score of the game, totals that add up, and every remark."""
    paper, setup = tidy(data), game.setup
    columns = paper.columns()
    assert len(columns) == len(setup.seats)
    for seat, column in enumerate(columns):
        scores = [score for score, _ in column]
        own = [line for line in game.lines if line.seat == seat and not isinstance(line.action, Overtime | Resign)]
        assert [score for score in scores if score] == [line.points for line in own if line.points]
        assert sum(line.uses_turn for line in own) <= len(scores) <= len(own)
        assert [total for _, total in column] == list(accumulate(scores))
        assert sum(scores) + sum(points for _, points in tally_lines(game, seat)) == paper.finals()[seat]
        for label, points in tally_lines(game, seat):
            assert f"{label} {points:+}".replace("+0", "0") in paper
    assert paper.finals() == list(game.scores)
    if all(len(seat.name) <= 60 or len(seat.names) == 1 for seat in setup.seats):
        body = paper.body()
        said = [remark for line in game.lines for remark in remarks(setup, line)]
        for remark in (*said, *(change for _, change in correction_notes(game))):
            assert squeezed(remark) in body
    return paper


def lines_of(paper, page=0):
    """A page's lines of text from the top. Words in different sizes are on one line if their middles are level."""
    lines = []
    for word in sorted(paper.words[page], key=_middle):
        if not lines or _middle(word) - _middle(lines[-1][0]) > 3.5:
            lines.append([])
        lines[-1].append(word)
    return [" ".join(word["text"] for word in sorted(line, key=lambda word: word["x0"])) for line in lines]


def _middle(word):
    return (word["top"] + word["bottom"]) / 2
