"""What `serve` tells the person at the computer."""

import sys
import threading
import time
from contextlib import suppress

import click

from shortcutgen.common.terminal import harmless
from shortcutgen.publish import network
from shortcutgen.publish.manifest import INDEX, language_of
from shortcutgen.serve.site import Site
from shortcutgen.serve.terminal import print_qr

PATIENCE = 45.0  # Seconds without a visitor before we suggest why.


class Report:
    def __init__(self, site: Site, host: str) -> None:
        """`host` is the address that phones come to, in digits."""
        self._site, self._host = site, host
        self._alone = host.startswith("127.")
        self._since = time.monotonic()
        self._visitors: set[str] = set()
        self._said: set[str] = set()
        self._guard = threading.Lock()

    def announce(self) -> None:
        print_qr(self._site.address.url)
        if self._alone:
            say("Only this computer can open that address. For phones, join a network and leave out --host.")
        else:
            say("Scan the code with a phone on the same Wi-Fi.")
        if others := [f"{found.host} ({found.name})" for found in network.adapters() if found.host != self._host]:
            say(f"Other addresses, for --host: {', '.join(others)}")
        if self._site.base_url:
            say(f"The poster and the codes in qr/ lead to {self._site.base_url}, not here.")
        else:
            say(f"To print or project: {self._site.store.out / 'poster.html'}")
        say("Serving until you press Ctrl+C.")

    def sent(self, visitor: str, name: str) -> None:
        """A phone fetched a file. This computer's own browser proves nothing about the firewall."""
        own = visitor == self._host and not self._alone
        with self._guard:
            if not own:
                self._visitors.add(visitor)
            if not name.startswith("qr/"):
                language = language_of(name)
                page = f"the page in {language}" if language else "the page"
                deed = f"opened {page}" if name in (INDEX, f"{language}/{INDEX}") else f"fetched {name}"
                who = "this computer" if own else f"{visitor} ({len(self._visitors)} so far)"
                say(f"{time.strftime('%H:%M:%S')}  {who} {deed}")

    def advise(self) -> None:
        """Say, once each, the things that have gone wrong."""
        notes = [f"Not serving {name}: it has been edited or removed since the build." for name in self._site.withheld]
        if self._site.trouble:
            notes.append(f"Still serving the previous build. {self._site.trouble}")
        if not self._alone and all(found.host != self._host for found in network.adapters()):
            notes.append(f"This computer no longer has the address {self._host}. Serve again without --host.")
        if not self._visitors and time.monotonic() - self._since >= PATIENCE:
            notes.append(
                "No phone has arrived yet. If one is trying:\n"
                "  - Put it on the same Wi-Fi as this computer, with no VPN on either.\n"
                f"  - Let Python through the firewall (port {self._site.address.port}). "
                "On Windows, mark the network Private.\n"
                "  - Guest Wi-Fi often keeps devices apart. Use a phone's hotspot, or a static host with --base-url."
            )
        for note in notes:
            if note not in self._said:
                self._said.add(note)
                say(note)


def say(text: str) -> None:
    """Print a line. A name that the output cannot encode, or a closed pipe, must not stop a class from installing."""
    encoding = sys.stdout.encoding or "utf-8"
    with suppress(BrokenPipeError):
        click.echo(harmless(text).encode(encoding, "replace").decode(encoding))
