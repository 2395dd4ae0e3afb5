"""What a build hands over to be published."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from shortcutgen.language.wording import Language
from shortcutgen.targets.target import Council, Output


@dataclass(frozen=True)
class Listing:
    """One mode, as the page lists it."""

    key: str  # [a-z0-9-]+: the page's anchor and the name of the QR files.
    title: str
    about: str
    messages: int  # When nothing fails and the most steps run.
    version: str  # As its results show it, so that people can tell whether theirs is current.
    fewest: int | None = None  # If a run can take fewer messages.


@dataclass(frozen=True)
class Edition:
    """What one target was built with, and whom it asks."""

    output: Output
    council: Council


@dataclass(frozen=True)
class Release:
    """A build in one language. That of the first language holds the others."""

    name: str
    language: Language
    modes: tuple[Listing, ...]
    providers: tuple[str, ...]
    editions: Mapping[str, Edition]  # By target. One that cannot reach this council is left out.
    history: bool
    base_url: str | None
    about: str | None = None  # Replaces the page's introduction.
    signed: Mapping[str, bytes] = field(default_factory=dict)  # The names of `unsigned`, or empty.
    folder: str = ""  # Within the build, such as "ar/". The first language is at the root.
    others: tuple["Release", ...] = ()

    @property
    def languages(self) -> tuple["Release", ...]:
        return (self, *self.others)

    @property
    def to_sign(self) -> dict[str, bytes]:
        """The unsigned files of every language, each named with its language's folder."""
        return {each.folder + name: data for each in self.languages for name, data in each.unsigned.items()}

    def with_signed(self, signed: Mapping[str, bytes]) -> "Release":
        """`signed` has the names of `to_sign`, or is empty."""
        own = {name: signed[self.folder + name] for name in self.unsigned} if signed else {}
        return replace(self, signed=own, others=tuple(other.with_signed(signed) for other in self.others))

    @property
    def unsigned(self) -> dict[str, bytes]:
        return {name: data for edition in self.editions.values() for name, data in edition.output.unsigned.items()}

    def files(self, target: str) -> dict[str, bytes]:
        """What the target's folder holds, by name."""
        output = self.editions[target].output
        return {**output.files, **{name: self.signed[name] for name in output.unsigned if name in self.signed}}
