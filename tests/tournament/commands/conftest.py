import pytest

from tests.tournament.desk import Desk


@pytest.fixture
def desk():
    """Round 1 is published: Ada and Cy at table 1, Ben and Dee at table 2."""
    desk = Desk(4)
    desk.pair()
    return desk
