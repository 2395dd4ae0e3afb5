"""Releases to publish, and ways to read back what was published."""

import io
import tarfile
from dataclasses import replace
from pathlib import Path

import zxingcpp
from PIL import Image

from shortcutgen.common.resources import TEMPLATES
from shortcutgen.language.wording import Language
from shortcutgen.publish.release import Edition, Listing, Release
from shortcutgen.targets.ios.needs import needs
from shortcutgen.targets.target import Output
from shortcutgen.targets.tasker.files import output_of
from tests.helpers.councils import project

RELEASED_URL = "http://192.168.1.20:8747/abcdefghijkmnpqr/"
HOSTILE = "R&D <i>100% #1 'é' \"🦉\" **{name}**"


PASTE = {"Pégame en un chat.txt": "Eres el operador. </pre> ñ".encode(), "Give me to an agent.txt": b"Limits."}


def release(
    name="Council", titles=("Critique", "Poll", "Synthesis", "Debate"), lang="en", edition=b"1", paste=PASTE, **changes
):
    """Stands in for a compiled project, with small files."""
    keys = [title.lower() if title.isalnum() else f"mode-{index}" for index, title in enumerate(titles)]
    modes = tuple(
        Listing(key, title, f"What {title} does.", 2, "3fa9") for key, title in zip(keys, titles, strict=True)
    )
    own = {mode.key: f"{mode.title}.shortcut" for mode in modes}
    shortcuts = [f"{name}.shortcut", *own.values()]
    tasks = {mode.key: f"{name} {mode.title}" for mode in modes}
    outputs = {
        "ios": Output(
            unsigned={file: b"bplist00" + edition + file.encode() for file in shortcuts},
            page={"menu": shortcuts[0], "modes": own, "no_files": None, "needs": needs(project().council)},
        ),
        "android": output_of(name, b"<TaskerData>" + edition + b"</TaskerData>", tasks),
        "web": Output({"index.html": b"<!doctype html><title>Runner</title>" + edition}),
        "paste": Output(paste),
    }
    whole = Release(
        name=name,
        language=Language(lang, TEMPLATES / lang),
        modes=modes,
        providers=("ChatGPT", "Claude"),
        editions={key: Edition(output, project().council) for key, output in outputs.items()},
        signed={file: b"AEA1" + edition + file.encode() for file in shortcuts},
        history=True,
        base_url=None,
    )
    return replace(whole, **changes)


def unpack_released_build(folder):
    """What `build poll` of commit 6308c95 left at RELEASED_URL, with a stand-in for each signed file."""
    with tarfile.open(Path(__file__).with_name("released-build.tar.xz")) as archive:
        archive.extractall(folder, filter="data")


def contents(folder):
    """Every file but the work area's."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".shortcutgen/")}


def scan(image):
    """The text of each QR code in an image or a PNG's bytes. A negative does not count."""
    picture = Image.open(io.BytesIO(image)) if isinstance(image, bytes) else image
    found = zxingcpp.read_barcodes(picture.convert("L"), formats=zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    return [code.text for code in found]
