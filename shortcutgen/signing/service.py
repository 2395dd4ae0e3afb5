"""Signing by upload: to Shortcuty, or to a server that speaks the shortcut-signing-server protocol."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from shortcutgen import __version__
from shortcutgen.common.retries import PASSING, seconds_to_wait
from shortcutgen.common.terminal import printable
from shortcutgen.signing import MAX_BYTES, MAX_MEGABYTES, SignerError

if TYPE_CHECKING:
    import httpx

TIMEOUT = 60.0  # For a whole exchange, however slowly it trickles.
HEADERS = {"User-Agent": f"shortcutgen/{__version__}", "Accept-Encoding": "identity"}


@dataclass(frozen=True)
class Service:
    url: str
    file_field: str = "shortcut"
    name_field: str | None = "shortcutName"

    @property
    def label(self) -> str:
        """The host that receives the upload, without any password that the URL holds."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    async def sign(self, unsigned: bytes) -> bytes:
        import anyio
        import httpx

        name = hashlib.sha256(unsigned).hexdigest()[:16]  # A server may put it in a path, and signing discards it.
        form = {self.name_field: name} if self.name_field else None
        files = {self.file_field: (f"{name}.shortcut", unsigned, "application/octet-stream")}
        use_proxy = urlsplit(self.url).hostname not in ("localhost", "127.0.0.1", "::1")
        body = bytearray()
        try:
            with anyio.fail_after(TIMEOUT):
                async with (
                    httpx.AsyncClient(headers=HEADERS, timeout=None, trust_env=use_proxy) as client,
                    client.stream("POST", self.url, data=form, files=files, follow_redirects=False) as response,
                ):
                    async for chunk in response.aiter_raw():
                        body += chunk
                        if len(body) > MAX_BYTES:
                            raise SignerError(f"{self.label} sent more than the limit of {MAX_MEGABYTES} MB.")
        except TimeoutError:
            raise SignerError(f"{self.label} did not answer in {TIMEOUT:g} s.", passing=True) from None
        except (httpx.HTTPError, OSError) as error:
            cause = printable(str(error)).rstrip(".") or "it was dropped"
            raise SignerError(f"The connection to {self.label} failed: {cause}.", passing=True) from None
        except (httpx.InvalidURL, ValueError, ImportError) as error:  # The last two are httpx on a proxy it cannot use.
            raise SignerError(f"{self.label} cannot be reached: {printable(str(error))}") from None
        if response.status_code == 200 and body.startswith(b"AEA1"):
            return bytes(body)
        raise self._failure(response, bytes(body[: 2**16]))

    def _failure(self, response: "httpx.Response", body: bytes) -> SignerError:
        status = response.status_code
        if response.has_redirect_location:
            return SignerError(
                f"{self.label} redirects to {printable(response.headers['Location'])}. Uploads follow no redirect; "
                "if you trust that address, give it to --signer."
            )
        what = f"{status} {printable(response.reason_phrase, 40)}".strip() + _explanation(response, body)
        if status == 200:
            what = f"{what} instead of a signed shortcut"
        return SignerError(
            f"{self.label} answered {what}.",
            passing=status in PASSING,
            wait=seconds_to_wait(response.headers.get("Retry-After", "")) or 0,
        )


SHORTCUTY = Service("https://sign.shortcuty.app/api/v1/sign", file_field="file", name_field=None)


def _explanation(response: "httpx.Response", body: bytes) -> str:
    """What a reply says for itself: Shortcuty's errors are JSON, the other protocol's are text, a proxy's are HTML."""
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"error": {"code": str(code), "message": str(message)}}:
                return f' with "{printable(message)}" ({printable(code, 40)})'
    if "html" in response.headers.get("Content-Type", "") or body.lstrip().startswith(b"<"):
        return " with a web page" + (", probably a check against robots" if response.status_code == 403 else "")
    if b"\0" in body:
        return " with other data"
    text = printable(body.decode(errors="replace"))
    return f' with "{text}"' if text else " with nothing"
