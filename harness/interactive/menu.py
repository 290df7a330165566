"""The whole visit: a name, an opening pot, then the menu until the player leaves."""

from decimal import Decimal, localcontext

from bj_bench.engine import Round, hand_total
from bj_bench.engine.bets import bet_refusal
from bj_bench.engine.rules import CHIP, MAX_OPENING_POT
from bj_bench.engine.text import printable

from .dialogue import Dialogue, WrongAnswerError, amount, plain, yes_or_no
from .hand import LiveHand, reason
from .ledger import Ledger
from .shoes import Shoe

_LEAVING = (EOFError, KeyboardInterrupt)


class Menu:
    def __init__(self, dialogue: Dialogue, shoe: Shoe, *, hint: bool, max_pot: int | None) -> None:
        self._dialogue, self._say, self._ask = dialogue, dialogue.say, dialogue.ask
        self._shoe = shoe
        self._hint = hint
        self._max_pot = max_pot
        self._ledger = Ledger()
        self._name = dialogue.words["player"]

    def run(self) -> Ledger:
        try:
            self._sit_down()
            while (choice := self._choose()) != 3:
                self._add_money() if choice == 1 else self._play_a_hand()
        except _LEAVING:
            self._dialogue.write()
        self._leave()
        return self._ledger

    def _sit_down(self) -> None:
        most = MAX_OPENING_POT if self._max_pot is None else min(self._max_pot, MAX_OPENING_POT)

        def name(answer: str) -> str:
            if not answer:
                raise WrongAnswerError("no name")
            return printable(answer)

        def opening_pot(answer: str) -> int:
            if not 0 <= (pot := amount(answer)) <= most:
                raise WrongAnswerError("opening pot out of range", most=most)
            return pot

        self._name = self._ask("name?", name)
        self._ledger.add(self._ask("opening pot?", opening_pot, most=most))

    def _choose(self) -> int:
        options = self._dialogue.words["options"].split("\n")

        def choice(answer: str) -> int:
            for number, option in enumerate(options, start=1):
                if plain(answer) in (plain(option), *plain(option).split("-")):
                    return number
            raise WrongAnswerError("no such option")

        self._say("heading", name=self._name, pot=self._ledger.pot)
        self._say("options")
        return self._ask("option?", choice)

    def _add_money(self) -> None:
        room = None if self._max_pot is None else self._max_pot - self._ledger.pot

        def deposit(answer: str) -> int:
            if (added := amount(answer)) <= 0:
                raise WrongAnswerError("not positive")
            if room is not None and added > room:
                raise WrongAnswerError("over the largest pot", most=self._max_pot, room=room)
            return added

        if room is not None and room <= 0:
            self._say("pot is full", most=self._max_pot)
            return
        self._ledger.add(self._ask("deposit?", deposit))
        self._say("new pot", pot=self._ledger.pot)

    def _play_a_hand(self) -> None:
        pot = self._ledger.pot

        def legal_bet(answer: str) -> int:
            if refusal := bet_refusal(bet := amount(answer), pot):
                raise WrongAnswerError(refusal, pot=pot)
            return bet

        if pot < CHIP:
            self._say("too poor", pot=pot)
            return
        hand = LiveHand(self._shoe, self._ask("bet?", legal_bet, most=pot // CHIP * CHIP))
        try:
            while not hand.outcome:
                hand.play(hit=self._wants_a_card(hand))
        finally:  # a player who leaves in the middle of a hand stands, and the bet is settled
            if not hand.outcome:
                self._say("standing")
                hand.play(hit=False)
            assert hand.outcome
            self._settle(hand.outcome)

    def _wants_a_card(self, hand: LiveHand) -> bool:
        self._dialogue.show_hand("player", hand.cards)
        self._dialogue.show_hand("croupier", (hand.up_card,))
        if self._hint:
            hit, stand, bust = hand.odds()
            advice = self._dialogue.words["hit" if hit > stand else "stand"]
            self._say("hint", hit=hit, stand=stand, bust=bust, advice=advice)
        return self._ask("card?", yes_or_no)

    def _settle(self, hand: Round) -> None:
        before = self._ledger.pot
        self._ledger.settle(hand)
        if self._shoe.discard(len(hand.player) + len(hand.croupier)):
            self._say("reshuffled")
        self._say("result", number=len(self._ledger.hands), pot=before, bet=hand.bet)
        self._dialogue.show_hand("player", hand.player)
        self._dialogue.show_hand("croupier", hand.croupier)
        (ours, _), (theirs, _) = hand_total(hand.player), hand_total(hand.croupier)
        self._say(reason(hand), name=self._name, ours=ours, theirs=theirs)
        self._say("new pot", pot=self._ledger.pot)

    def _leave(self) -> None:
        ledger, hands = self._ledger, len(self._ledger.hands)
        with localcontext(prec=60):
            mean_pot = Decimal(sum(ledger.pots_before)) / max(hands, 1)
        self._say(
            "summary",
            name=self._name,
            share=ledger.wins / max(hands, 1),
            hands=hands,
            mean_pot=mean_pot,
            ledger=ledger,
        )
