"""The `.t` files of tsh, a program for directing tournaments. Each file holds one division."""
