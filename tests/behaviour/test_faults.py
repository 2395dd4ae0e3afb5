"""The fault matrix of `check`, on every target."""

from shortcutgen.check.examine import examine
from tests.helpers.councils import LETTER


def test_every_promise_is_kept(device):
    """A run takes far longer in a browser and in QuickJS, which therefore play one mode of each kind of reply."""
    slow = device.target in ("web", "http_shortcuts")
    modes = ["synthesis"] if slow else ["critique", "poll", "synthesis", "second-opinion", "debate"]
    findings = examine([device.build(*modes, yaml=LETTER)])
    assert [(f.case.mode, str(trial), breach) for f in findings for breach, trial in f.breaches.items()] == []
    assert len(findings) == len(modes) + 1
