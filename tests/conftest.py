import shutil

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.store import games
from scorekeeper.store.database import db
from scorekeeper.web import create_app
from tests.clients import KEY, Api, Pages

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def close(app):
    with app.app_context():
        db.engine.dispose()
    games.cache.clear()


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """No test touches the data of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCOREKEEPER_KEY", KEY)
        patch.setenv("SCOREKEEPER_DATA", str(tmp_path_factory.mktemp("default") / "data"))
        patch.delenv("SCOREKEEPER_DATABASE_URL", raising=False)
        yield


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """A data folder as the first start leaves it. Copying it is quicker than storing the built-in list again."""
    folder = tmp_path_factory.mktemp("first-start")
    close(create_app(folder))
    return folder


@pytest.fixture
def data(first_start, tmp_path):
    return shutil.copytree(first_start, tmp_path / "data")


@pytest.fixture
def app(data):
    app = create_app(data)
    app.testing = True
    yield app
    close(app)


@pytest.fixture
def store(app):
    """Lets a test call the store's functions."""
    with app.app_context():
        yield


@pytest.fixture
def api(app):
    """The JSON routes, with the director's key."""
    return Api(app)


@pytest.fixture
def pages(app):
    """The pages, without JavaScript, signed in as the director."""
    return Pages(app)
