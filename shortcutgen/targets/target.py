"""What the table says of each target."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from shortcutgen.spec.model import Provider

if TYPE_CHECKING:
    from shortcutgen.targets.compiled import Compiled

Council = tuple[Provider, ...]
Device = Literal["ios", "android", "browser"]
MOST_TO_CHOOSE_FROM = 10
NAME = r"[^/\\:\x00-\x1f\ud800-\udfff]+"  # In a layout: a file's name that the user chose.


@dataclass(frozen=True)
class Output:
    """What one target adds to a build."""

    files: Mapping[str, bytes] = field(default_factory=dict)  # By name, within the target's folder.
    unsigned: Mapping[str, bytes] = field(default_factory=dict)  # These join `files` once Apple has signed them.
    page: Mapping[str, object] = field(default_factory=dict)  # Values for its part of the install page.
    notes: tuple[str, ...] = ()  # For the person who builds.


@dataclass(frozen=True)
class Handout:
    """How a target reaches its users. Its part of the install page is templates/pages/targets/KEY.html."""

    folder: str
    layout: str  # A pattern for the names of its files, those of earlier versions included.
    device: Device  # Whose part of the install page lists it.
    emit: Callable[["Compiled"], Output]
    paid: bool = False  # It needs an app that costs money, so the install page lists it after the free ways.


@dataclass(frozen=True)
class Target:
    key: str  # As typed after --target.
    label: str  # In tables.
    platform: str  # In sentences, after "from" or "for".
    reaches: Callable[[Provider], object] | None  # Truthy for a provider it can ask. None if it holds no program.
    choosable: bool = False  # The person chooses whom to ask, from the council and the rest of the catalogue.
    capped: bool = False  # Its calls are cut off after a time, so each provider's ceiling in words applies.
    handout: Handout | None = None  # None if a build writes nothing for it.
    rehearsal: str | None = None  # The `module:Class` that plays it here. Only named, as a build needs no emulator.
