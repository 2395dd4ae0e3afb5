"""The page with what makes it an installable app: a manifest, icons and a service worker."""

import json
from hashlib import sha256

from shortcutgen.program.machine import Program
from shortcutgen.targets.web.page import RUNNER, web_page

PAGE = "index.html"
ICONS = {size: f"icon-{size}.png" for size in (180, 192, 512)}  # Each is icon.svg at that size.
# The service worker answers the POST. With GET the text would stand in an address, and so in the history. But an icon
# outlives its worker when the site's data is cleared, and the text then goes to the host, so this is off by default.
_SHARE_TARGET = {
    "action": PAGE,
    "method": "POST",
    "enctype": "multipart/form-data",
    "params": {"title": "title", "text": "text", "url": "url"},
}


def app_files(program: Program) -> dict[str, bytes]:
    """By name. They belong in one folder, though the page also works alone."""
    page = web_page(program)
    manifest = _manifest(program)
    files = {PAGE: page.html, "manifest.webmanifest": manifest}
    files |= {name: (RUNNER / name).read_bytes() for name in ICONS.values()}
    facts = f"const VERSION = {json.dumps(page.version)};\nconst FILES = {json.dumps(list(files))};\n"
    facts += f"// Manifest {sha256(manifest).hexdigest()[:16]}\n\n"  # Only a changed worker fetches its files again.
    return files | {"sw.js": facts.encode() + (RUNNER / "sw.js").read_bytes()}


def _manifest(program: Program) -> bytes:
    icons = [
        {"src": ICONS[size], "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    manifest = {
        "name": program.name,
        "lang": program.language.code,
        "dir": program.language.direction,
        "start_url": PAGE,
        "scope": "./",
        "display": "standalone",
        "background_color": "#f4f3f9",
        "theme_color": "#4f3fd0",
        "icons": icons,
        "shortcuts": [
            {"name": mode.title, "url": f"{PAGE}#{mode.key}", "icons": icons[:1]}
            for mode in (plan.mode for plan in program.plans)
        ],
    }
    sharing = {"share_target": _SHARE_TARGET} if program.project.web_share else {}
    return json.dumps(manifest | sharing, ensure_ascii=False, indent=2).encode()
