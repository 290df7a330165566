"""One game, checked against its deck under one reading of the rules."""

import re
from collections.abc import Iterable
from functools import partial

from bj_bench.engine import RANKS, Round, Rules, hand_total
from bj_bench.engine.bets import bet_refusal
from bj_bench.engine.rules import CHIP
from bj_bench.engine.text import counted

from .dealing import BothHands, Dealing
from .findings import BETS_GAINED, Finding, FindingKind, ShownWinner
from .hands import counting, croupiers_draws, players_draws
from .parser import ShownGame, ShownRound
from .rulings import RULINGS

_OWNERS = ("player", "croupier")
_ABOUT_THE_DECK = ("card", "ends_early", "ends_late")


def is_cautious(name: str) -> bool:
    return bool(re.fullmatch(r"cautio(n|us)\W?_?(player)?", name, re.IGNORECASE))


class Audit:
    """An audit goes on from what the program showed, so that each error is counted once."""

    def __init__(self, game: ShownGame, deck: list[str], rules: Rules, *, cautious: bool) -> None:
        self.findings: list[Finding] = []
        self.rounds: list[Round] = []  # with their rightful winners
        self.dealing = Dealing(deck, rules)
        self._rules, self._cautious = rules, cautious
        self._scores = {(0, 0)}  # the scores from which the next round's score may follow
        self._pot = rules.pot

        ended_late = False
        for shown in game.rounds:
            if not ended_late and (ended_late := not self._goes_on()):
                at, problem = min(shown.lines.values()), "a round is dealt after the game's end"
                found = f"a round, with {counted(max(self.dealing.left, 0), 'card')} left"
                self._note(at, "ends_late", problem, "the end", found)
            self._check(shown, follow_deck=not ended_late)
        if not (ended_late or game.forfeited) and self._goes_on():
            found = f"the end, with {counted(self.dealing.left, 'card')} left"
            self._note(
                game.last_line, "ends_early", "the game ends too soon", "another round", found
            )
        self._blame_the_deck()
        self.findings.sort()

    @property
    def wins(self) -> int:
        return sum(each.winner == "player" for each in self.rounds)

    def _goes_on(self) -> bool:
        return self.dealing.left >= self._rules.cut_card and self._pot >= CHIP

    def _note_first(self, findings: Iterable[Finding]) -> bool:
        """Note only the first finding, as the rest follow from it. Return whether there was any."""
        first = next(iter(findings), None)
        self.findings += [first] if first else []
        return first is not None

    def _note(self, line: int, kind: FindingKind, problem: str, expected: str, found: str) -> None:
        self.findings.append(Finding(line, kind, problem, expected, found))

    def _check(self, shown: ShownRound, *, follow_deck: bool) -> None:
        for part in (*_OWNERS, "end", *(("bet", "pot") if self._rules.spec.has_bets else ())):
            if part not in shown.lines:
                at = max(shown.lines.values())
                self._note(at, "incomplete", "a round is incomplete", f"its {part} line", "none")
        written = tuple(hand.cards if hand else () for hand in (shown.player, shown.croupier))
        hands: BothHands = (written[0], written[1])
        if follow_deck:
            hands = self._check_cards(shown, hands)
        taken = max(len(hands[0]), 2) + max(len(hands[1]), 2)

        winner = None
        if shown.player and shown.croupier and set(hands[0] + hands[1]) <= set(RANKS):
            winner = self._check_play(shown, hands)
            self.rounds.append(Round(*hands, None if winner == "nobody" else winner))
        self._check_score(shown, winner)
        self._check_money(shown, winner)
        self.dealing.place += taken

    def _check_cards(self, shown: ShownRound, hands: BothHands) -> BothHands:
        """Return the cards that the program seems to have played with."""
        if (due := self.dealing.due(hands)) == hands:
            return hands
        for owner, theirs, right in zip(_OWNERS, hands, due, strict=True):
            problem = "a card is not the one that the deck gives"
            if self.dealing.is_misordered(hands):
                problem = "the cards are dealt in the wrong order"
            elif theirs[: len(right)] == right:
                problem = "a card is drawn from an empty deck"
            elif right[: len(theirs)] == theirs:
                problem = f"the {owner}'s second card is not shown"
            if theirs and theirs != right:
                self._note(shown.lines[owner], "card", problem, ", ".join(right), ", ".join(theirs))
        self.dealing.find(hands)
        totals = [hand and hand.total for hand in (shown.player, shown.croupier)]
        only_misprinted = totals == [hand_total(hand)[0] for hand in due]
        return due if only_misprinted or min(map(len, hands)) < 2 else hands

    def _check_play(self, shown: ShownRound, hands: BothHands) -> ShownWinner:
        assert shown.player and shown.croupier
        (player, croupier), rules = hands, self._rules
        after_player = len(player) + 1 + rules.spec.has_hole_card
        could_draw = self.dealing.can_draw(len(player) + len(croupier))
        # A program that miscounts plays by its own totals, so its draws then say nothing new.
        count = partial(counting, could_draw=could_draw)
        miscounted = self._note_first(count(shown.lines["player"], player, shown.player))
        if not miscounted:
            may = self.dealing.can_draw(after_player)
            draws = players_draws(
                shown.lines["player"], player, cautious=self._cautious, could_draw=may
            )
            self._note_first(draws)
        miscounted |= self._note_first(count(shown.lines["croupier"], croupier, shown.croupier))
        if not miscounted:
            at, total = shown.lines["croupier"], hand_total(player)[0]
            draws = croupiers_draws(at, croupier, total, rules, could_draw=could_draw)
            self._note_first(draws)

        winner, problem = RULINGS[rules.preset].winner(hands, rules, not could_draw)
        if shown.end and shown.end.winner != winner and not miscounted:
            self._note(
                shown.lines["end"], "winner", problem, f"{winner} wins", f"{shown.end.winner} wins"
            )
        return winner

    def _check_score(self, shown: ShownRound, winner: ShownWinner | None) -> None:
        winners = [each for each in (shown.end and shown.end.winner, winner) if each]
        allowed = [
            (ours + (each == "player"), theirs + (each == "croupier"))
            for each in winners or _OWNERS
            for ours, theirs in sorted(self._scores)
        ]
        score = shown.end.score if shown.end else None
        self._scores = (
            {score} if score and score in allowed else {*allowed[:4], score or allowed[0]}
        )
        if score and score not in allowed:
            figures = ("({} : {})".format(*each) for each in (allowed[0], score))
            self._note(shown.lines["end"], "score", "the score is wrong", *figures)

    def _check_money(self, shown: ShownRound, winner: ShownWinner | None) -> None:
        if not (self._rules.spec.has_bets and shown.bet and shown.pot):
            return
        bet, pot = shown.bet.amount, shown.pot.amount
        if refusal := bet_refusal(bet, self._pot, self._rules.max_bet):
            self._note(shown.lines["bet"], "bet", f"a bet is {refusal}", "a legal bet", str(bet))
        if winner and (right := self._pot + BETS_GAINED[winner] * bet) != pot:
            self._note(shown.lines["pot"], "pot", "the pot is wrong", str(right), str(pot))
        self._pot = pot

    def _blame_the_deck(self) -> None:
        """If most cards are wrong, replace all the findings about the deck with a single one."""
        wrong = [each for each in self.findings if each.kind == "card"]
        if 2 * self.dealing.strangers > min(self.dealing.place, self.dealing.size) and wrong:
            first, problem = min(wrong), "the cards are not from the deck that it was given"
            self.findings = [each for each in self.findings if each.kind not in _ABOUT_THE_DECK]
            self.findings.append(Finding(first.line, "deck", problem, first.expected, first.found))
