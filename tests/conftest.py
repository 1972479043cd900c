import gc
import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from scorekeeper.store.games import loading as games
from scorekeeper.store.opening import close_store
from scorekeeper.web import create_app
from tests.helpers.clients import KEY, Api, Pages
from tests.helpers.paths import ROOT, needs_shared
from tests.helpers.postgresql import Cluster, programs

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Full garbage collections are as rare as in a server. At the usual rate they take a quarter of the quick tests' time.
gc.set_threshold(*gc.get_threshold()[:2], 100)

URL = "SCOREKEEPER_DATABASE_URL"


class CompiledTemplates(BytecodeCache):
    """Shared by every app of a test run, since compiling the templates anew would take most of a test's time."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


COMPILED_TEMPLATES = CompiledTemplates()


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="keep the app's data in a throwaway PostgreSQL cluster")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is slow if it drives a browser, a server or the plain pages, or if it is about the database."""
    for item in items:
        in_slow_folder = any(item.path.is_relative_to(ROOT / "tests" / name) for name in ("browser", "faults", "store"))
        if in_slow_folder or "pages" in item.fixturenames or "postgresql" in item.name:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """On PostgreSQL nothing may skip, but for want of the outside data."""
    report = yield
    if report.skipped and item.config.getoption("--postgresql") and needs_shared.mark not in item.iter_markers():
        report.outcome, report.longrepr = "failed", f"No test may skip under --postgresql: {report.longrepr}"
    return report


def close(app):
    close_store(app)
    games.game_cache.clear()


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """No test touches the data of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCOREKEEPER_KEY", KEY)
        patch.setenv("SCOREKEEPER_DATA", str(tmp_path_factory.mktemp("default") / "data"))
        patch.delenv(URL, raising=False)
        patch.delenv("SCOREKEEPER_PUBLIC_URL", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _compile_each_route_once():
    """Werkzeug compiles what `url_for` calls for every route of every new app, which is most of an app's making."""
    compile_builder, compiled = Rule._compile_builder, {}

    def once(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", once)
        yield


@pytest.fixture(autouse=True)
def _collect_garbage_as_usual():
    """A command that is run in this process exempts all that exists from garbage collection."""
    yield
    gc.unfreeze()


@pytest.fixture(scope="session")
def cluster(request):
    if not programs():
        stop = pytest.fail if os.environ.get("CI") or request.config.getoption("--postgresql") else pytest.skip
        stop("This needs PostgreSQL and the `postgresql` extra.")
    with Cluster() as running:
        yield running


@dataclass(frozen=True)
class Home:
    """Where an installation keeps its data: a folder, and PostgreSQL's address if it has one."""

    folder: Path
    url: str = ""

    def open(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(URL, self.url)
            app = create_app(self.folder)
        app.testing = True
        app.jinja_env.bytecode_cache = COMPILED_TEMPLATES
        return app


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """A data folder as the first start leaves it. Copying it is quicker than storing the built-in list again."""
    home = Home(tmp_path_factory.mktemp("first-start"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCOREKEEPER_KEY", KEY)  # The first test to ask may have unset it, and no copy may share a key.
        close(home.open())
    return home.folder


@pytest.fixture(scope="session")
def first_start_on_postgresql(cluster, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("first-start"), cluster.new_database())
    close(home.open())
    return home.url


@pytest.fixture
def new_home(request, tmp_path):
    """Makes a place for data on "sqlite" or "postgresql": as the first start leaves it, or else empty."""
    made = []

    def make(database, *, started=True):
        folder, url = tmp_path / f"data{len(made) or ''}", ""
        if database == "postgresql":
            like = [request.getfixturevalue("first_start_on_postgresql")] if started else []
            cluster = request.getfixturevalue("cluster")
            url = cluster.new_database(*like)
            request.addfinalizer(lambda: cluster.drop(url))
        if started and url:
            folder.mkdir()
        elif started:
            shutil.copytree(request.getfixturevalue("first_start"), folder)
        made.append(Home(folder, url))
        return made[-1]

    return make


@pytest.fixture
def database(request):
    """Which database a test is on. Parametrize it for a test that needs one in particular, or both."""
    return "postgresql" if request.config.getoption("--postgresql") else "sqlite"


@pytest.fixture
def home(new_home, database, monkeypatch):
    made = new_home(database)
    monkeypatch.setenv(URL, made.url)
    return made


@pytest.fixture
def data(home):
    return home.folder


@pytest.fixture
def app(home):
    app = home.open()
    yield app
    close(app)


@pytest.fixture
def open_app(new_home):
    """Opens further apps, each on a `Home`, and closes them at the end."""
    with ExitStack() as opened:

        def open_one(home):
            opened.callback(close, app := home.open())
            return app

        yield open_one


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
