"""The score sheets of games that have been played."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.core.phrases import ordinal
from scorekeeper.game.game import Game, GameDetails, GameRecord
from scorekeeper.sheets.game.content import SheetContent
from scorekeeper.sheets.game.review import ReviewBand
from scorekeeper.sheets.game.turn_table import GUTTER, TurnTable
from scorekeeper.sheets.layout import fonts, pen
from scorekeeper.sheets.layout.blocks import height_of, masthead, signature_lines, stack_height, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout, build_pdf
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup
from scorekeeper.wording.dates import day, stamped, time_with_zone
from scorekeeper.wording.game.handicaps import points_given, result_without
from scorekeeper.wording.game.narration import correction_notes
from scorekeeper.wording.game.results import explanation, headline, why_ending
from scorekeeper.wording.game.rules import rule_sentences, rules_title, word_list_title

_GAP = 2.5 * mm


@dataclass(frozen=True)
class PrintableGame:
    """A game to print. `phonies` are the spellings that its word list lacks; an unfinished game marks none."""

    record: GameRecord
    phonies: frozenset[str] = frozenset()
    warning: str = ""  # Goes under the result, to say that it does not count.


def score_sheets(games: Iterable[PrintableGame], *, printed: datetime, paper: str = "a4") -> bytes:
    """Return one PDF in which each game begins a new page. Times are shown in the zone of `printed`."""
    contents = [SheetContent(game.record, game.phonies, game.warning) for game in games]
    if not contents:
        raise ValueError("There are no games to print.")
    title = headline(contents[0].game) if len(contents) == 1 else f"Score sheets of {len(contents):,} games"
    return build_pdf((_printout(each, printed) for each in contents), title=title, paper=paper, printed=printed)


def _printout(content: SheetContent, printed: datetime) -> Printout:
    """Lay out one game. To keep to one page, empty rows go first, then the board shrinks, then notes go overleaf."""
    record = content.record
    event = record.details.event
    occasion = occasion_of(record.details)
    frame = PageFrame(" · ".join(filter(None, [headline(content.game), event, *occasion])), _foot(record, printed))
    heading = [*masthead(event or "Score sheet", occasion, pen.ACCENT), _rules_block(content), *_result_blocks(content)]
    table = TurnTable(content)
    review = ReviewBand(content, [*content.notes, *_correction_notes(record, printed)])
    captions = [f"Signature: {name}" for name in content.names]
    signatures = signature_lines(captions, left=table.numbers_width, gutter=GUTTER)
    room_under_table = frame.first_room - stack_height(heading) - _GAP - table.height
    spare = room_under_table - _GAP - height_of(signatures)  # For the band, and for any empty rows.

    def one_page_with(notes: list[Flowable]) -> list[Flowable] | None:
        """Return the whole of the first page with these notes beside the board, or None if they do not fit."""
        if spare <= 0:
            return None
        empty_rows = table.empty_rows_within(spare - review.usual_height(notes))
        room = spare - empty_rows * table.row_height
        band = review.band_within(room, notes)
        if band is None:
            return None
        turns = with_gap(_GAP, table.block(empty_rows))
        return [*heading, turns, with_gap(_GAP, band), with_gap(room - height_of(band), signatures)]

    if page := one_page_with(review.notes):
        return Printout(frame, page)
    if page := one_page_with(review.see_overleaf):
        return Printout(frame, [*page, *review.notes])

    # The game needs several pages anyway, so the board keeps its largest size.
    notes_below = []
    band = review.band_within(review.largest, review.notes)
    if band is None:
        band = review.band(review.largest, [])
        notes_below = review.notes
    turns = with_gap(_GAP, table.block(table.empty_rows_within(room_under_table)))
    return Printout(frame, [*heading, turns, with_gap(2 * _GAP, band), *notes_below, with_gap(2 * _GAP, signatures)])


def occasion_of(details: GameDetails) -> list[str]:
    """Return the date, the round and the table, where they are known."""
    place = [details.round and f"Round {details.round}", details.table and f"Table {details.table}"]
    return list(filter(None, [day(details.date or ""), *place]))


def _foot(record: GameRecord, printed: datetime) -> tuple[str, ...]:
    revision = f"Revision {record.game.seq}" + (", signed" if record.game.signed else "")
    return tuple(filter(None, [record.id and f"Game {record.id}", revision, f"Printed {time_with_zone(printed)}"]))


def _rules_block(content: SheetContent) -> Flowable:
    setup = content.game.setup
    titles = [f"<b>{to_markup(title)}</b>" for title in (rules_title(setup), word_list_title(setup.word_list))]
    sentences = rule_sentences(setup.rules)
    if setup.rules.power_tiles:
        sentences.append("What a star does was the table's own choice.")
    if content.board is None:
        sentences.append("Plays were recorded by their points, so there is no board.")
    markup = join_with_dots([*titles, to_markup(" ".join(sentences))])
    return with_gap(0.8 * mm, text_block(markup, text_style(colour=pen.SOFT)))


def _result_blocks(content: SheetContent) -> Iterator[Flowable]:
    """Yield who won, with any handicaps and without, the places, how the game began and ended, and long teams."""
    game = content.game
    yield with_gap(2 * mm, fitted_text(to_markup(headline(game)), pen.WIDTH, (22, 18, 15, 13)))
    if content.warning:
        yield with_gap(1.5, text_block(f"<b>{to_markup(content.warning)}</b>", text_style(10)))
    if game.outcome and len(content.names) > 2:
        ranking = sorted(zip(game.outcome.places, content.names, game.scores, strict=True), key=itemgetter(0))
        places = (f"<b>{ordinal(place)}</b> {to_markup(name)} <b>{score}</b>" for place, name, score in ranking)
        yield with_gap(1, fitted_text(join_with_dots(places), pen.WIDTH, (11, 9), fonts.REGULAR))
    if without := result_without(game):
        yield with_gap(1.5, fitted_text(to_markup(without), pen.WIDTH, (12, 10, 9)))
    ending = [why_ending(game.state)] if game.status == "ending" else explanation(game)
    sentences = filter(None, [points_given(game.setup), _who_started(game), *ending])
    yield with_gap(1.5, text_block(to_markup(" ".join(sentences)), text_style(8.5)))
    for team, names in content.teams.items():
        yield with_gap(1.5, text_block(f"<b>{team}:</b> {to_markup(names)}"))


def _who_started(game: Game) -> str:
    first = next((line.seat for line in game.lines if line.uses_turn), None)
    if first is not None:
        return f"{game.setup.name(first)} started."
    return "No turn was played." if game.to_move is None else f"{game.setup.name(game.to_move)} to start."


def _correction_notes(record: GameRecord, printed: datetime) -> Iterator[str]:
    """Yield a note on each correction, with who made it and when if the record says so."""
    for seq, sentence in correction_notes(record.game):
        stamp = record.stamps[seq - 1] if seq <= len(record.stamps) else None
        who_and_when = f", by {stamp.role}, {stamped(stamp.time, printed.tzinfo)}" if stamp else ""
        yield f"{sentence} (Revision {seq}{who_and_when}.)"
