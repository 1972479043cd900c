"""The `.t` files of tsh, each of which holds one division."""
