"""Calls that other threads are waiting for. Ctrl+C does not reach them, and a model left running goes on spending."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

_endings: set[Callable[[], object]] = set()
_lock = threading.Lock()


@contextmanager
def ended_by(ending: Callable[[], object]) -> Iterator[None]:
    """While the block runs, `threads` can cut it short by calling `ending`."""
    with _lock:
        _endings.add(ending)
    try:
        yield
    finally:
        with _lock:
            _endings.remove(ending)


@contextmanager
def threads(most: int) -> Iterator[ThreadPoolExecutor]:
    """On leaving, every call that is still under way is ended."""
    pool = ThreadPoolExecutor(most)
    try:
        yield pool
    finally:
        closing = threading.Thread(target=pool.shutdown, kwargs={"cancel_futures": True})
        closing.start()
        while closing.is_alive():  # A worker may have been just about to start a call.
            with _lock:
                for ending in _endings:
                    ending()
            closing.join(0.05)
