"""Reading the word lists that clubs bring. Start at `reading`.

Each form of file has a module that yields its entries as they are written: `plain_text`, `tables`, `json_lists`
and `graphs`. `word_filter` then turns the entries into words.
"""
