"""The viewer that a home-screen app shows a PDF in, in the engine of every iPad."""

from tests.browser.webkit.webdriver import wait_for


def test_a_pdf_opens_over_its_page_and_back_returns_to_it(webkit):
    webkit.open("/blank-sheets")
    webkit.run('navigator.standalone = true; import("/static/js/common/pdf-viewer.js");')
    has_styles = "return [...document.styleSheets].some(({ href }) => href?.endsWith('pdf-viewer.css'))"
    wait_for(lambda: webkit.run(has_styles), True, "the viewer's styles")
    webkit.click("button", "Make the PDF")
    wait_for(lambda: webkit.texts(".pdf-viewer button"), ["Back", "Print"], "the viewer's buttons")
    webkit.click("button", "Back")
    wait_for(lambda: webkit.texts(".pdf-viewer"), [], "the viewer")
    assert webkit.run("return location.pathname") == "/blank-sheets"
