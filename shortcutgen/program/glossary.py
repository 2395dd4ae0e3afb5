"""Many constant replacements for the price of two, since each replacement costs an iPhone an action.

A replacement can write only its own constant and what it captures. So the first sets a glossary in the text, and the
second copies each term's meaning from the next glossary and removes the glossaries.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from shortcutgen.ir.patterns import END, UP_TO, ahead, behind, captured, either, exactly, group, maybe, not_ahead, same

Rule = tuple[str, str]  # A pattern and its replacement.

_TERMS_PER_GLOSSARY = 100  # With one glossary at the text's end, time would grow with the square of its length.


@dataclass(frozen=True)
class Glossary:
    meanings: Mapping[str, str]  # Neither side may hold `$` or a backslash, which engines read differently.
    dropped: str  # A pattern for what gives way to nothing. It is tried before the terms.
    delimiter: str  # A character that the text cannot hold.

    @property
    def text(self) -> str:
        rows = (
            f"{self.delimiter}:{term}{self.delimiter}={meaning}" for term, meaning in {"": "", **self.meanings}.items()
        )
        return f"{''.join(rows)}{self.delimiter}."

    @property
    def _term(self) -> str:
        """The look at its first character is for speed."""
        first = "".join(sorted({exactly(term[0]) for term in self.meanings}))
        return ahead(f"[{first}]") + either(*map(exactly, sorted(self.meanings, key=len, reverse=True)))

    def setting(self) -> Rule:
        """Sets glossaries all through a text.

        >>> replace("a<b", *Glossary({"<": "&lt;"}, "x", "■").setting())
        a<b■:■=■:<■=&lt;■.
        """
        stretch = f"(?:{ahead('.')}{UP_TO}{either(self.dropped, self._term, END)}){{1,{_TERMS_PER_GLOSSARY}}}"
        return group("stretch", stretch), captured("stretch") + self.text

    def looking_up(self, where: str = "") -> Rule:
        """Replaces each term and removes the glossaries. `where` is an assertion that must hold before a term.

        >>> replace("a<bx■:■=■:<■=&lt;■.", *Glossary({"<": "&lt;"}, "x", "■").looking_up())
        a&lt;b
        """
        delimiter, term = self.delimiter, where + self._term
        gone = either(rf"{delimiter}{UP_TO}{delimiter}\.", self.dropped)
        row = f"[^{delimiter}]*{ahead(delimiter)}{UP_TO}{delimiter}:{same('term')}{delimiter}="
        meaning = ahead(maybe(row), group("meaning", maybe(behind(f"{delimiter}="), f"[^{delimiter}]*")))
        return either(gone, ahead(term)) + group("term", maybe(not_ahead(gone), term)) + meaning, captured("meaning")
