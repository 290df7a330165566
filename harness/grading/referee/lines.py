"""Making sense of one line of a transcript, however loosely it keeps to the format."""

import re
from dataclasses import dataclass

from bj_bench.engine.cards import RANKS, SPELLINGS

from .findings import ShownWinner

_LONGEST = 1000  # characters; a longer line is no part of a game
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_OWNERS = {
    "croupier": re.compile(r"croupier|dealer|krupier|crupier|bank|house", re.I),
    "player": re.compile(r"player|gracz|jugador|\byou", re.I),
}
_EXACT_START = re.compile(r"\[Game started with player: (.*)\]")
_START = re.compile(
    r"\bgame\W+(?:\w+\W+)?(?:start|beg[aiu]n)|\b(?:start|new)\w*\W+(?:\w+\W+)?game", re.I
)
_OVER = re.compile(
    r"\bgame\W*(?:is\W+)?(?:over|end|finish)|\bend\W*(?:of\W+)?(?:the\W+)?game", re.I
)
_RESULT = re.compile(
    r"\b(?:(no\W+winner|nobody|void|tie|draw|push)|(los[et]s?)|wins?|won|winner)\b", re.I
)
_SCORE = re.compile(r"(\d{1,9})\s*[:-]\s*(\d{1,9})")
_LABELLED = re.compile(r"\W*([^\W\d][\w' ]*?)\s*[:=>-]+(.*)")
_BEFORE_TOTAL = re.compile(r"[:=(|>]|\s-|total|sum|points|score|value", re.I)
_MONEY = re.compile(r"\W*(Bet|Pot)\W+(\d{1,15})\W*", re.I)


@dataclass(frozen=True)
class StartLine:
    name: str

    def text(self) -> str:
        return f"[Game started with player: {self.name}]"


@dataclass(frozen=True)
class HandLine:
    owner: str | None  # None: its label does not say
    cards: tuple[str, ...]  # ranks, or whatever stands in their place
    total: int | None
    ends_in_a_comma: bool = False  # its list of cards does

    def text(self) -> str:
        total = "TOTAL" if self.total is None else self.total
        return f"{(self.owner or '').title()}: {', '.join(self.cards)} : {total}"


@dataclass(frozen=True)
class EndLine:
    winner: ShownWinner
    score: tuple[int, int] | None
    has_bets: bool = False

    def text(self) -> str:
        nobody = "Tie" if self.has_bets else "No winner"
        ending = nobody if self.winner == "nobody" else f"{self.winner.title()} win"
        return "[End round: {} ({} : {})]".format(ending, *self.score or ("PLAYER", "CROUPIER"))


@dataclass(frozen=True)
class MoneyLine:
    what: str  # Bet or Pot
    amount: int

    def text(self) -> str:
        return f"{self.what}: {self.amount}"


@dataclass(frozen=True)
class FixedLine:
    wording: str

    def text(self) -> str:
        return self.wording


OVER, SEPARATOR = FixedLine("[Game over]"), FixedLine("=" * 10)

Line = StartLine | HandLine | EndLine | MoneyLine | FixedLine


def understand(text: str) -> Line | None:
    """Parse one line of a transcript, or return None if it is no part of a game."""
    if len(text) > _LONGEST:
        return None
    text = _COLOUR.sub("", text).strip()
    if exact := _EXACT_START.fullmatch(text):
        return StartLine(exact[1])
    if re.fullmatch(r"\[Deck forfeited: .*\]", text):
        return FixedLine(text)
    if re.fullmatch(r"[=*_#-]{3,}", text):
        return SEPARATOR
    if money := _MONEY.fullmatch(text):
        return MoneyLine(money[1].title(), int(money[2]))
    if start := _START.search(text):
        name = re.sub(r"^\w*\W*(with|for)?\W*(player\s*:)?", "", text[start.end() :], flags=re.I)
        return StartLine(name.strip(" []=-*"))
    return OVER if _OVER.search(text) else _end(text) or _hand(text)


def _end(text: str) -> EndLine | None:
    if not (result := _RESULT.search(text)):
        return None
    figures = _SCORE.search(text)
    score = (int(figures[1]), int(figures[2])) if figures else None
    if result[1]:
        return EndLine("nobody", score)
    if not (named := _owner(text[: result.start()]) or _owner(text[result.end() :])):
        return None
    return EndLine("player" if (named == "player") != bool(result[2]) else "croupier", score)


def _hand(text: str) -> HandLine | None:
    if not (labelled := _LABELLED.fullmatch(text)) or _BEFORE_TOTAL.search(labelled[1]):
        return None
    cards, *rest = _BEFORE_TOTAL.split(labelled[2], maxsplit=1)
    words, totals = re.findall(r"[^\W_]+", cards), re.findall(r"\d{1,9}", "".join(rest))
    owner = _owner(labelled[1])
    if not words or max(map(len, words)) > 2 or not (owner or (totals and len(words) > 1)):
        return None
    ranks = tuple(RANKS[SPELLINGS[word]] if word in SPELLINGS else word for word in words)
    return HandLine(owner, ranks, int(totals[-1]) if totals else None, cards.strip()[-1] == ",")


def _owner(text: str) -> str | None:
    return next((owner for owner, words in _OWNERS.items() if words.search(text)), None)
