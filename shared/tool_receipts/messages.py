"""Wording as data: named messages with {placeholders}, in a package's `messages/zh.toml` and `messages/en.toml`."""

from functools import cached_property
from pathlib import Path

from tool_receipts.language import Words


class Messages:
    """`messages.no_pair` is a message in both languages. The files are read when one is first wanted."""

    def __init__(self, module_file: str) -> None:
        self._folder = Path(module_file).with_name("messages")

    @cached_property
    def _words(self) -> dict[str, Words]:
        import tomllib

        zh, en = (tomllib.loads((self._folder / f"{lang}.toml").read_text("utf-8")) for lang in Words._fields)
        return {name: Words(text, en[name]) for name, text in zh.items()}

    def __getitem__(self, name: str) -> Words:
        return self._words[name]

    def __getattr__(self, name: str) -> Words:
        if name.startswith("_"):
            raise AttributeError(name)
        words = self.__dict__[name] = self[name]
        return words
