import re
from dataclasses import replace

import pytest

from shortcutgen.publish.folder import publish
from tests.helpers.static_host import static_host


@pytest.fixture
def site(tmp_path):
    with static_host(tmp_path) as url:
        yield url


@pytest.fixture
def visit(browser, tmp_path, site):
    """Publish a release on a static host and open it at phone size. A script's error, a missing file or a request to
    another host fails the test. With `hosted=False` the codes hold a local address instead of the host's."""
    contexts, faults = [], []

    def visit(what, path="", touch_points=0, size=(360, 740), hosted=True, **options):
        visit.url = publish(replace(what, base_url=site if hosted else None), tmp_path)
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, service_workers="block", **options))
        page = contexts[-1].new_page()
        page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{value: {touch_points}}})")
        page.route(re.compile(f"^(?!{re.escape(site)})http"), lambda route: (faults.append(route), route.abort()))
        page.on("response", lambda reply: reply.ok or reply.url.endswith(".ico") or faults.append(reply.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(site + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
