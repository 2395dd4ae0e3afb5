"""Rules for an endpoint's address and model. A check returns the value to use, or raises ValueError with the reason.

No reason repeats the value, since a wrong one may hold a key.
"""

import re
from urllib.parse import urlsplit

from shortcutgen.spec import names
from shortcutgen.spec.model import COMPLETIONS, SAME_MACHINE

NO_KEY_HERE = "A key is typed on the phone, or read from SHORTCUTGEN_KEY_<NAME> by `run` and `eval`"
_LIKE_A_KEY = re.compile(r"(?<![A-Za-z0-9])(sk-|gsk_|AIza)[\w-]{20,}")
_HOST_AND_PORT = re.compile(r"([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[::1\])(:[0-9]+)?")  # It goes into a page's policy.


def base(url: str) -> str:
    """What stands before /chat/completions, with the host in lower case."""
    if "?" in url or "#" in url or "@" in url or _LIKE_A_KEY.search(url):
        raise ValueError(f"cannot hold a key, a password, '?' or '#'. {NO_KEY_HERE}")
    address = urlsplit(names.web_url(url, "https", "http"))
    if not _HOST_AND_PORT.fullmatch(address.netloc.lower()):
        raise ValueError("must name its host in ASCII letters, digits, dots and hyphens")
    if address.scheme == "http" and address.hostname not in SAME_MACHINE:
        raise ValueError("must start with https://, unless its host is localhost: others could read what is sent")
    return f"{address.scheme}://{address.netloc.lower()}{address.path.rstrip('/').removesuffix(COMPLETIONS)}"


def model(name: str) -> str:
    if _LIKE_A_KEY.search(name):
        raise ValueError(f"looks like a key. {NO_KEY_HERE}")
    return names.one_line(name)
