"""Catching a page's script errors from its first line on, for which WebDriver has no command."""

from wsgiref.types import WSGIApplication

from werkzeug import Request, Response

from tests.browser.webkit.webdriver import Window

_PATH = "/watch-for-errors.js"
# The errors are kept in the tab's storage, so that they outlast the page.
_SCRIPT = """(() => {
    const keep = (error) => {
        sessionStorage.scriptErrors = JSON.stringify([...JSON.parse(sessionStorage.scriptErrors ?? "[]"), error]);
    };
    addEventListener("error", (event) => keep(event.message
        ? `${event.message} at ${event.filename}:${event.lineno}`
        : `Not loaded: ${event.target.src ?? event.target.href}`), true);
    addEventListener("unhandledrejection", (event) => keep(`Not caught: ${event.reason}`));
    addEventListener("securitypolicyviolation", (event) => keep(`Not allowed: ${event.blockedURI}`));
})();"""


def watching_for_errors(app: WSGIApplication) -> WSGIApplication:
    """The app with one more script, at the very top of each page."""

    @Request.application
    def watching(request: Request) -> Response:
        if request.path == _PATH:
            return Response(_SCRIPT, mimetype="text/javascript")
        reply = Response.from_app(app, request.environ, buffered=True)
        if reply.mimetype == "text/html":
            reply.set_data(reply.get_data().replace(b"<head>", f'<head><script src="{_PATH}"></script>'.encode(), 1))
        return reply

    return watching


def take_script_errors(window: Window) -> list[str]:
    """The errors on any page since the last call."""
    errors: list[str] = window.run("""
        const errors = JSON.parse(sessionStorage.scriptErrors ?? "[]");
        sessionStorage.removeItem("scriptErrors");
        return errors;
    """)
    return errors
