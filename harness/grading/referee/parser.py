"""From a transcript's lines to its games, noting each departure from the format on the way."""

import re
from dataclasses import dataclass, field, replace

from .findings import Finding
from .lines import OVER, SEPARATOR, EndLine, HandLine, Line, MoneyLine, StartLine, understand

# The format's original sample has a line spaced as "Player:  A, K: 21", so that is accepted.
_SAMPLE_SPACING = re.compile(r"(\w+:) {1,2}(\S.*?) ?(: \d+)")
_ACTIONS = re.compile(r"\s*(?:Action|Insurance):")  # lines that only the casino's games have
_WORDING = {
    StartLine: "a game's first line is not in the required form",
    HandLine: "a hand is not in the required form",
    EndLine: "a round's result is not in the required form",
}


@dataclass
class ShownRound:
    """`lines` maps the name of each part that was shown, such as "bet", to its line's number."""

    bet: MoneyLine | None = None
    player: HandLine | None = None
    croupier: HandLine | None = None
    end: EndLine | None = None
    pot: MoneyLine | None = None
    lines: dict[str, int] = field(default_factory=dict)


@dataclass
class ShownGame:
    name: str
    first_line: int
    last_line: int
    rounds: list[ShownRound] = field(default_factory=list)
    forfeited: bool = False
    closed: bool = False


class ParsedTranscript:
    def __init__(self, text: str) -> None:
        self.games: list[ShownGame] = []
        self.findings: list[Finding] = []
        self.texts = text.rstrip().split("\n") if text.strip() else []
        lines = list(map(understand, self.texts))
        self.has_bets = any(isinstance(line, MoneyLine) and line.what == "Bet" for line in lines)
        found = (number for number, text in enumerate(self.texts, 1) if _ACTIONS.match(text))
        self.first_action = next(found, None)  # a line's number
        self._separator: int | None = None  # the line of a separator that no game follows yet

        for self._number, line in enumerate(lines, start=1):
            if line is None or not self._take(line):
                self._extra(self._number)
        if self._separator:
            self._extra(self._separator)
        if self.games and not self.games[-1].closed:
            self._missing(OVER, found="the end of the output")
        self.findings.sort()

    def _take(self, line: Line) -> bool:
        """Put a line in its place, or return False if it has none."""
        game = self.games[-1] if self.games and not self.games[-1].closed else None
        if isinstance(line, StartLine):
            self._begin(line.name)
        elif line == SEPARATOR:
            if self._separator or not self.games:
                return False
            self._separator = self._number
        elif isinstance(line, HandLine | MoneyLine | EndLine):
            if (placed := self._place(line, game)) is None:
                return False
            line = placed
        elif game is None:
            return False
        else:
            game.closed, game.forfeited = line == OVER, game.forfeited or line != OVER
        if line != SEPARATOR:
            self.games[-1].last_line = self._number
        self._check_wording(line)
        return True

    def _begin(self, name: str) -> None:
        if self.games and not self.games[-1].closed:
            self._missing(OVER)
        if self.games and not self._separator:
            self._missing(SEPARATOR)
        self._separator = None
        self.games.append(ShownGame(name, self._number, self._number))

    def _place(self, line: HandLine | MoneyLine | EndLine, game: ShownGame | None) -> Line | None:
        current = game.rounds[-1] if game and game.rounds else None
        if isinstance(line, HandLine):
            awaits_croupier = current and current.player and not (current.croupier or current.end)
            part = line.owner or ("croupier" if awaits_croupier else "player")
            line = replace(line, owner=part)
            if current and not current.end and (earlier := getattr(current, part)):
                if line.cards[: len(earlier.cards)] == earlier.cards:  # it shows a hand growing
                    self._extra(current.lines[part])
                else:
                    current = None
            current = None if current and current.end else current
        elif isinstance(line, EndLine):
            part, line = "end", replace(line, has_bets=self.has_bets)
            if not current or current.end:
                return None
        elif (part := line.what.lower()) == "bet":
            current = None
        elif not current or current.pot:
            return None

        if game is None:
            self._begin("")
            self._missing(StartLine("NAME"))
        elif self._separator:
            self._extra(self._separator)
            self._separator = None
        if current is None:
            self.games[-1].rounds.append(current := ShownRound())
        setattr(current, part, line)
        current.lines[part] = self._number
        return line

    def _check_wording(self, line: Line) -> None:
        text = self.texts[self._number - 1]
        spaced = _SAMPLE_SPACING.fullmatch(text) if isinstance(line, HandLine) else None
        if line.text() != (" ".join(spaced.groups()) if spaced else text):
            problem = _WORDING.get(type(line), "a line is not in the required form")
            problem = "a line has spaces at its ends" if text.strip() == line.text() else problem
            self.findings.append(Finding(self._number, "wording", problem, line.text(), text))

    def _extra(self, number: int) -> None:
        found = self.texts[number - 1] or "a blank line"
        self.findings.append(
            Finding(number, "extra_line", "a line does not belong", "no line", found)
        )

    def _missing(self, line: Line, found: str | None = None) -> None:
        problem, found = f"the line {line.text()} is missing", found or self.texts[self._number - 1]
        self.findings.append(Finding(self._number, "missing_line", problem, line.text(), found))
