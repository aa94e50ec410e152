"""Every listed phrase, in one trie over tokens, so that a question is scanned once for all tools."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from tool_receipts.normalize.wordlists import TOKEN, read_word_list

WORDS = Path(__file__).parent / "words"
CHATTER = Path(__file__).with_name("chatter.txt")
PLAIN = "plain"
IDLE = "idle"

WordList = Path | tuple[str, str, tuple[str, ...]]
"""A file, or one section that was made at run time: its tags, its value and its phrases."""

Senses = tuple[tuple[str, str], ...]
"""A phrase's tags, each with its value. A plain word has none."""

Piece = tuple[int, int, Senses | None]
"""A run of tokens, from the first to before the last, and its senses if it is listed."""

_ARTICLES = frozenset({"the", "a", "s"})
_END = " "


class _Node:
    """Where some tokens lead. It has senses if they make a listed phrase."""

    __slots__ = ("following", "senses")

    def __init__(self) -> None:
        self.following: dict[str, _Node] = {}
        self.senses: Senses | None = None


def _first_token(phrase: str) -> str:
    word = phrase.partition(" ")[0]
    if word.isalpha() and word.isascii():
        return word
    found = TOKEN.search(phrase)
    return found[0] if found else _END


def slips(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield from (head + tail, head + letter * 2 + tail, head + tail[:1] + letter + tail[1:])


class Lexicon:
    def __init__(self, word_lists: Iterable[WordList] = ()) -> None:
        self._root: dict[str, _Node] = {}
        self._waiting: dict[str, list[tuple[str, Senses]]] = {}
        """By their first token, the phrases that no question has needed yet. A cold start needs few."""
        spelling: dict[str, list[str]] = {"misspelt": [], "spelt": []}
        self.roles: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
        """The tags that play each role that the core knows of. A word list casts them: `[role name] currency`."""
        self.grammar: set[str] = set()
        """The core's own tags."""
        self.harmless: defaultdict[WordList, list[str]] = defaultdict(list)
        """Each list's plain and idle phrases. An idle one is not scanned for, so it changes nothing for other tools."""
        for source in word_lists:
            is_the_cores = isinstance(source, Path) and source.parent == WORDS
            for tags, value, phrases in read_word_list(source) if isinstance(source, Path) else [source]:
                if tags in (PLAIN, IDLE):
                    self.harmless[source] += phrases
                if tags in spelling:
                    spelling[tags] += phrases
                elif tags == "role":
                    self.roles[value] += tuple(phrases)
                    if value.startswith("kind "):
                        self.roles["subject"] += tuple(phrases)
                elif tags != IDLE:
                    if is_the_cores:
                        self.grammar.update(tags.split("+"))
                    self.add(phrases, tuple((tag, value) for tag in tags.split("+") if tag != PLAIN))
        real = {*self._waiting, *spelling["misspelt"], *spelling["spelt"]}
        self._meant = {slip: word for word in spelling["misspelt"] for slip in slips(word) if slip not in real}

    def respelt(self, tokens: list[str]) -> list[str]:
        return tokens if self._meant.keys().isdisjoint(tokens) else list(map(self._meant.get, tokens, tokens))

    def opens_a_phrase(self, word: str) -> bool:
        return word in self._waiting or word in self._root

    def add(self, phrases: Iterable[str], senses: Senses) -> None:
        """Before the first `split`."""
        for phrase in phrases:
            first = _first_token(phrase) if phrase[:1].isascii() else phrase[0]
            self._waiting.setdefault(first, []).append((phrase, senses))

    def _grow(self, first: str) -> None:
        """Other threads may be reading, so the branch is put in place whole."""
        grown = _Node()
        for phrase, senses in self._waiting.get(first, ()):
            node = grown
            for token in TOKEN.findall(phrase):
                node = node.following.get(token) or node.following.setdefault(token, _Node())
            node.senses = tuple(dict.fromkeys(node.senses + senses)) if node.senses else senses
        self._root.update(grown.following)
        self._waiting.pop(first, None)

    def split(self, tokens: list[str]) -> list[Piece]:
        """The longest phrase at each point, from left to right."""
        if not self._waiting.keys().isdisjoint(tokens):
            for token in self._waiting.keys() & tokens:
                self._grow(token)
        pieces: list[Piece] = []
        root, padded, count, end = self._root, [*tokens, _END], len(tokens), 0
        while end < count:
            first, token, senses = end, tokens[end], None
            at = end = first + 1
            if token in root:
                node = root[token]
                senses = node.senses
                while padded[at] in node.following:
                    node = node.following[padded[at]]
                    at += 1
                    if node.senses is not None:
                        senses, end = node.senses, at
                if end - first == 2 and padded[first + 1] in root and self._is_overtaken(padded, first):
                    end, senses = first + 1, root[token].senses
            pieces.append((first, end, senses))
        return pieces

    def _is_overtaken(self, tokens: list[str], first: int) -> bool:
        """Whether a two-token phrase's end opens a longer one: 三天空气质量, "the air quality"."""
        second = first + 1
        node, at = self._root[tokens[second]], second + 1
        while tokens[at] in node.following:
            node, at = node.following[tokens[at]], at + 1
            if node.senses is not None and at - second >= (2 if tokens[second].isascii() else 4):
                return tokens[first] > "z" or tokens[first] in _ARTICLES
        return False
