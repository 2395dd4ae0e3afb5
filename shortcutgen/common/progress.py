"""A progress bar on standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

LAYOUT = "{bar:40} {n_fmt}/{total_fmt} {elapsed}"


@contextmanager
def progress(heading: str, total: int) -> Iterator[tuple[Callable[[str], None], Callable[[], None]]]:
    """A way to print a line and a way to count an item as done, over a bar where there is a terminal to draw it on."""
    counting = threading.Lock()

    def say(line: str) -> None:
        tqdm.write(line, file=sys.stderr)
        sys.stderr.flush()

    def advance() -> None:
        with counting:
            bar.update()

    say(heading)
    with tqdm(total=total, bar_format=LAYOUT, leave=False, mininterval=0, miniters=1, disable=None) as bar:
        yield say, advance
