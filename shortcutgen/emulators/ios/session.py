"""The person who holds an iPhone."""

from collections.abc import Mapping

from shortcutgen.emulators.ios.load import load_shortcut
from shortcutgen.emulators.ios.phone import IPhone, Sharing, Shortcut
from shortcutgen.emulators.person import Menus, Session
from shortcutgen.emulators.phone import Clock, Dialog


class IPhoneSession(Session):
    """`intents` is as for `load_shortcut`. Pass another session's `phone` to put two shortcuts on one phone."""

    phone: IPhone

    def __init__(
        self,
        shortcut: bytes | Shortcut,
        seed: int = 0,
        *,
        names: Mapping[str, str] | None = None,
        menus: Menus | None = None,
        intents: Mapping[str, str] | None = None,
        clock: Clock | None = None,
        icloud: bool = True,
        phone: IPhone | None = None,
    ) -> None:
        super().__init__(names, menus)
        self.shortcut = load_shortcut(shortcut, intents) if isinstance(shortcut, bytes) else shortcut
        self.phone = phone or IPhone(seed, clock, icloud)

    @property
    def history(self) -> dict[str, str]:
        return {path: text for path, text in self.files.items() if path not in self.phone.paths_read}

    @property
    def saved(self) -> str:
        return "\n".join(text for path, text in self.files.items() if path in self.phone.paths_read)

    def _play(self, shared: Sharing) -> None:
        self._copies_used = 0
        self._record(self.phone.run(self.shortcut, self._answer, self._ask, shared))
        self._run.matches, self._run.permission_prompts = self.phone.match_objects, len(self.phone.permission_prompts)

    def _type(self, box: Dialog) -> str:
        copies = len(self.phone.trace.copied)
        by_hand, self._copies_used = copies > self._copies_used and self._to_paste is None, copies
        if by_hand:
            self._to_paste = self._ask(self._named_in(box.text), self.phone.clipboard) or ""
            self.phone.clipboard = self._to_paste or self.phone.clipboard
        return super()._type(box)
