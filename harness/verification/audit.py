"""One game, checked against its deck under one reading of the rules."""

import re
from collections.abc import Iterable

import numpy as np

from bj_bench.engine import RANKS, Round, Rules, hand_total
from bj_bench.engine.betting import settle
from bj_bench.engine.cards import BLACKJACK, is_natural
from bj_bench.engine.money import bet_refusal
from bj_bench.engine.rules import CHIP
from bj_bench.engine.text import counted
from bj_bench.engine.workshop import player_wins
from bj_bench.harness.verification.dealing import Dealing, Hands
from bj_bench.harness.verification.findings import Finding, Winner
from bj_bench.harness.verification.hands import Slip, counting, croupiers_draws, players_draws
from bj_bench.harness.verification.reading import ShownGame, ShownRound

_OWNERS = ("player", "croupier")
_ABOUT_THE_DECK = ("card", "ends_early", "ends_late")
_BY_RESULT: dict[int, Winner] = {1: "player", -1: "croupier", 0: "nobody"}


def is_cautious(name: str) -> bool:
    return bool(re.fullmatch(r"cautio(n|us)\W?_?(player)?", name, re.IGNORECASE))


class Audit:
    """After a fault it goes on from what the program showed, so that each mistake counts once."""

    def __init__(self, game: ShownGame, deck: list[str], rules: Rules, *, cautious: bool) -> None:
        self.faults: list[Finding] = []
        self.rounds: list[Round] = []  # with their rightful winners
        self.dealing = Dealing(deck, rules)
        self._rules, self._cautious = rules, cautious
        self._scores = {(0, 0)}  # that the next round's may follow from
        self._pot = rules.pot

        ended_late = False
        for shown in game.rounds:
            if not ended_late and (ended_late := not self._goes_on()):
                slip = Slip("ends_late", "a round is dealt after the game's end", *self._ending())
                self._note(min(shown.lines.values()), [slip])
            self._check(shown, follow_deck=not ended_late)
        if not (ended_late or game.forfeited) and self._goes_on():
            found = f"the end, with {counted(self.dealing.left, 'card')} left"
            slip = Slip("ends_early", "the game ends too soon", "another round", found)
            self._note(game.last_line, [slip])
        self._blame_the_deck()
        self.faults.sort()

    @property
    def wins(self) -> int:
        return sum(each.winner == "player" for each in self.rounds)

    def _goes_on(self) -> bool:
        return self.dealing.left >= self._rules.cut_card and self._pot >= CHIP

    def _ending(self) -> tuple[str, str]:
        return "the end", f"a round, with {counted(max(self.dealing.left, 0), 'card')} left"

    def _note(self, line: int, slips: Iterable[Slip]) -> bool:
        """Take the first slip, if there is one: the others on its line follow from it."""
        slip = next(iter(slips), None)
        self.faults += [Finding(line, *slip)] if slip else []
        return slip is not None

    def _check(self, shown: ShownRound, *, follow_deck: bool) -> None:
        for part in (*_OWNERS, "end", *(("bet", "pot") if self._rules.betting else ())):
            if part not in shown.lines:
                slip = Slip("incomplete", "a round is incomplete", f"its {part} line", "none")
                self._note(max(shown.lines.values()), [slip])
        written = tuple(hand.cards if hand else () for hand in (shown.player, shown.croupier))
        hands: Hands = (written[0], written[1])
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

    def _check_cards(self, shown: ShownRound, hands: Hands) -> Hands:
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
                slip = Slip("card", problem, ", ".join(right), ", ".join(theirs))
                self._note(shown.lines[owner], [slip])
        self.dealing.find(hands)
        totals = [hand and hand.total for hand in (shown.player, shown.croupier)]
        only_misprinted = totals == [hand_total(hand)[0] for hand in due]
        return due if only_misprinted or min(map(len, hands)) < 2 else hands

    def _check_play(self, shown: ShownRound, hands: Hands) -> Winner:
        assert shown.player and shown.croupier
        (player, croupier), rules = hands, self._rules
        after_player = len(player) + (1 if rules.betting else 2)
        could_draw = self.dealing.can_draw(len(player) + len(croupier))
        # A program that miscounts plays by its own totals, so its draws then say nothing new.
        miscounted = self._note(shown.lines["player"], counting(player, shown.player))
        if not miscounted:
            may = self.dealing.can_draw(after_player)
            slips = players_draws(player, cautious=self._cautious, could_draw=may)
            self._note(shown.lines["player"], slips)
        miscounted |= self._note(shown.lines["croupier"], counting(croupier, shown.croupier))
        if not miscounted:
            slips = croupiers_draws(croupier, hand_total(player)[0], rules, could_draw=could_draw)
            self._note(shown.lines["croupier"], slips)

        winner, mistake = _winner(hands, rules, ran_out=not could_draw)
        if shown.end and shown.end.winner != winner and not miscounted:
            slip = Slip("winner", mistake, f"{winner} wins", f"{shown.end.winner} wins")
            self._note(shown.lines["end"], [slip])
        return winner

    def _check_score(self, shown: ShownRound, winner: Winner | None) -> None:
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
            self._note(shown.lines["end"], [Slip("score", "the score is wrong", *figures)])

    def _check_money(self, shown: ShownRound, winner: Winner | None) -> None:
        if not (self._rules.betting and shown.bet and shown.pot):
            return
        bet, pot = shown.bet.amount, shown.pot.amount
        if refusal := bet_refusal(bet, self._pot, self._rules.max_bet):
            slip = Slip("bet", f"a bet is {refusal}", "a legal bet", str(bet))
            self._note(shown.lines["bet"], [slip])
        gains = {name: result * bet for result, name in _BY_RESULT.items()}
        if winner and (right := self._pot + gains[winner]) != pot:
            self._note(shown.lines["pot"], [Slip("pot", "the pot is wrong", str(right), str(pot))])
        self._pot = pot

    def _blame_the_deck(self) -> None:
        """If most cards are wrong, that is one fault, and the deck says nothing about the rest."""
        wrong = [fault for fault in self.faults if fault.kind == "card"]
        if 2 * self.dealing.strangers > min(self.dealing.place, self.dealing.size) and wrong:
            first, problem = min(wrong), "the cards are not from the deck that it was given"
            self.faults = [fault for fault in self.faults if fault.kind not in _ABOUT_THE_DECK]
            self.faults.append(Finding(first.line, "deck", problem, first.expected, first.found))


def _winner(hands: Hands, rules: Rules, *, ran_out: bool) -> tuple[Winner, str]:
    """Who wins, and what the mistake is if a transcript says otherwise."""
    (player, _), (croupier, soft) = map(hand_total, hands)
    totals = np.array(player), np.array(croupier)
    if rules.betting:
        naturals = (np.array(is_natural(hand)) for hand in hands)
        return _BY_RESULT[int(settle(*totals, *naturals))], "the wrong side wins"

    unfinished = ran_out and player < BLACKJACK and rules.croupier_draws(croupier, soft)
    if unfinished and rules.out_of_cards == "void":
        return "nobody", "a round has a winner though the croupier ran out of cards"
    mistake = "the wrong side wins"
    if player == BLACKJACK:
        mistake = "the player's 21 does not win"
    elif max(player, croupier) > BLACKJACK:
        mistake = f"a bust {'on the last card ' if ran_out else ''}is not noticed"
    elif player == croupier:
        mistake = "the croupier does not win a tie"
    return "player" if player_wins(*totals) else "croupier", mistake
