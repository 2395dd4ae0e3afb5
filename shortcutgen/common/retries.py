"""What a server's refusal says about trying again."""

import re
from contextlib import suppress
from datetime import UTC, datetime

PASSING = {408, 429, 500, 502, 503, 504}  # Statuses after which the same request may succeed.


def seconds_to_wait(retry_after: str) -> float | None:
    """Retry-After is a number of seconds or a date."""
    from email.utils import parsedate_to_datetime

    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    return None
