import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import DESKTOP, Server, launch, new_visitor


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def faults():
    """What went wrong in any browser of this test. It must be empty at the end."""
    found = []
    yield found
    assert not found


@pytest.fixture
def visitor(browser, faults):
    """Makes pages that share no cookies."""
    pages = []

    def arrive(viewport=DESKTOP):
        pages.append(new_visitor(browser, faults, viewport))
        return pages[-1]

    yield arrive
    for page in pages:
        page.context.close()


@pytest.fixture
def visit(server, visitor):
    """Opens a path of the shared server as a new visitor."""
    logged = len(server.log)

    def open_path(path, viewport=DESKTOP):
        page = visitor(viewport)
        page.goto(server.url + path)
        return page

    yield open_path
    assert "Traceback" not in server.log[logged:], server.log[logged:]
