"""The pages and JSON routes of games: starting, scoring, watching, finding, importing and exporting them."""
