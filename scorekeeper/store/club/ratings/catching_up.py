from scorekeeper.store.club.catching_up import catch_up as catch_up
