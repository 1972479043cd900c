import pytest

from tests.helpers.laptop import Laptop


@pytest.fixture
def laptop(new_home, tmp_path):
    with Laptop(new_home("sqlite").folder, tmp_path) as made:
        yield made
