"""A web page whose providers have endpoints, all of it served on loopback, and a person who uses it."""

from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.helpers.councils import QUESTION, project
from tests.helpers.fake_endpoint import FakeEndpoint
from tests.helpers.static_host import static_host
from tests.helpers.web_session import web_file
from tests.helpers.web_site import press

KEY = "sk-0123456789abcdef"
SETTINGS = """\
providers:
  - {{name: Ada, fragility: 9, api: {{url: "{ada}", model: ada-1}}, web: {{url: "https://ada.test/"}}}}
  - {{name: Bo, fragility: 6, api: {{url: "{bo}", model: bo-1, key: false}}}}
  - {{name: Cy, fragility: 3, api: {{url: "{cy}", model: cy-1, key: false}}}}
  - {{name: Dee, fragility: 10, web: {{url: "https://dee.test/"}}}}
"""


class Served(NamedTuple):
    """Ada needs a key and has a chat site too. Bo and Cy have only an endpoint, and Dee only a site."""

    url: str
    ada: FakeEndpoint
    bo: FakeEndpoint
    cy: FakeEndpoint

    def reset(self):
        for server, answer in (self.ada, "Lima."), (self.bo, "It is Lima."), (self.cy, "Lima, I think."):
            server.answer, server.plays, server.calls = answer, ["good"], []
            server.model, server.delay, server.cors = None, 0, True


@contextmanager
def served(folder, **flags):
    with ExitStack() as stack:
        ada, bo, cy = (stack.enter_context(FakeEndpoint(key=key)) for key in (KEY, None, None))
        settings = SETTINGS.format(ada=ada.url, bo=bo.url, cy=cy.url)
        (folder / "index.html").write_bytes(web_file(project(settings=settings, **flags)))
        url = stack.enter_context(static_host(folder))
        site = Served(f"{url}index.html", ada, bo, cy)
        site.reset()
        yield site


def tab(context, servers):
    page = context.new_page()
    page.goto(servers.url)
    page.wait_for_selector("body[data-screen]")
    return page


def ask(page, mode, *ticked):
    page.fill("#question", QUESTION)
    page.check(f"[value={mode}]")
    for key in "ada", "bo", "cy", "dee":
        page.set_checked(f"[name=provider][value={key}]", key in ticked)
    page.press("#question", "Control+Enter")


def give_key(page, key=KEY, *, keep=False):
    page.fill("#key", key)
    page.set_checked("#key-keep", keep)
    press(page, "#keys-save")


def result(page):
    page.wait_for_selector("body[data-screen=result]")
    return stored(page)["result"]["text"]


def stored(page):
    return page.evaluate("JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(history.state.id))[1])")
