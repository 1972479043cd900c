"""The files of tsh, the directing program: a `.t` file for each division, `config.tsh`, and the archive of them all."""
