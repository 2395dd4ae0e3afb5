"""Rules for names and addresses. A check returns the value to use, or raises ValueError with the reason."""

import hashlib
import re
import unicodedata
from urllib.parse import quote, urlsplit

MAX_NAME = 60
MAX_NAME_BYTES = 200  # File systems allow 255, and the name gets an ending.
MAX_URL = 500
DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
RESERVED_WORDS = {"question", "mine", "theirs", "persona"}
JINJA_WORDS = {"true", "false", "none", "and", "or", "not", "in", "is", "if", "else", "loop", "self"}


def folded(name: str) -> str:
    """The form in which two names are one file on a disk that ignores case and normalisation."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).upper().casefold())


def slug(name: str) -> str:
    """The name's ASCII words, joined by hyphens."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall("[a-z0-9]+", bare))[:40].strip("-")


def digest(name: str) -> str:
    """Stands in for a name that has no usable slug."""
    return hashlib.sha256(folded(name).encode(errors="replace")).hexdigest()[:6]


def one_line(text: str) -> str:
    return re.sub(r"[ \t\n]+", " ", text).strip()


def file_name(name: str) -> str:
    """A title or a project's name, which becomes NAME.shortcut and a line of the menu."""
    name = one_line(name)
    if found := re.search(r'[<>:"/\\|?*\u202a-\u202e\u2066-\u2069]', name):
        raise ValueError(f"becomes a file name, which cannot hold {found[0]!r}")
    if name.startswith(".") or name.endswith("."):
        raise ValueError("becomes a file name, which cannot start or end with a dot")
    if DEVICE.fullmatch(name):
        raise ValueError(f"becomes a file name, and Windows reserves {name!r}")
    if len(name) > MAX_NAME or len(unicodedata.normalize("NFD", name).encode()) > MAX_NAME_BYTES:
        raise ValueError(f"is longer than the limit of {MAX_NAME} characters or {MAX_NAME_BYTES} bytes")
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise ValueError("needs a visible character")
    return name


def step_id(name: str) -> str:
    if not name.isidentifier():
        raise ValueError("must be one word of letters, digits and '_' that starts with a letter, such as second_look")
    if name in RESERVED_WORDS or name.lower() in JINJA_WORDS:
        raise ValueError(f"cannot be {name!r}, which already has a meaning in prompts")
    return name


def package(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", name, re.ASCII):
        raise ValueError("must be an Android package, such as com.example.chat")
    return name


def intent_identifier(name: str) -> str:
    if name.lower().startswith("is.workflow."):
        raise ValueError("must be an app's own action, not one that is built into Shortcuts")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+){2,}", name, re.ASCII):
        raise ValueError("must be a bundle id and an intent's name, such as com.example.chat.AskIntent")
    return name


def https_url(url: str) -> str:
    return web_url(url, "https")


def base_url(url: str) -> str:
    """The install page's address on a static host. It ends as a folder, or the page's relative links would miss."""
    if "?" in url or "#" in url:
        raise ValueError("is the address of a folder, so it cannot hold '?' or '#'")
    address = urlsplit(web_url(url, "https", "http"))
    path = quote(address.path, safe="/%~+:@,=")
    url = address._replace(path=path if path.endswith(("/", "/index.html")) else f"{path}/").geturl()
    if len(url) > MAX_URL:
        raise ValueError(f"has {len(url)} characters once encoded, and a QR code that scans well holds {MAX_URL}")
    return url


def web_url(url: str, *schemes: str) -> str:
    try:
        address = urlsplit(url)
        sound = address.scheme in schemes and address.hostname and address.port != 0 and "@" not in address.netloc
    except ValueError:
        sound = False
    if not sound or re.search(r'[\s<>"\\`{}|^]', url):
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ValueError(f"must be an address that starts with {starts}, with no spaces and no password")
    return address.scheme + url[len(address.scheme) :]
