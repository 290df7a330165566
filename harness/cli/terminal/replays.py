"""What `show` prints."""

from bj_bench.engine.text import counted, printable

from ...commands.show import Replay
from ...core.metrics import METRICS
from ...report.faults import describe_fault
from .checklist import plain_console
from .rounds import replies, round_lines


def print_replays(replays: list[Replay]) -> None:
    console = plain_console()
    for replay in replays:
        console.print(f"Deck {replay.deck}: {printable(replay.player)}\n", style="bold")
        if replay.rounds:
            console.print(*round_lines(replay), sep="\n", end="\n\n")
        if replay.fault:
            console.out(f"Forfeited: {describe_fault(replay.player, replay.fault)}\n")
            if said := replies(each for each in replay.calls if each.round == replay.fault.round):
                console.out(said, end="\n\n")
        elif replay.absence:
            console.print("It did not play.\n")
        elif replay.disqualified:
            console.print("Forfeited: it was already disqualified.\n")
        else:
            console.print(_summary(replay), end="\n\n")
    console.print(_legend(replays[0]))


def _legend(replay: Replay) -> str:
    if replay.rules.spec.has_offers:
        return (
            "Under each action on offer: the money to expect from that hand, with the best\n"
            "play after; for a split, from both hands. cost: how much the choice gave up."
        )
    span = "that hand" if METRICS[replay.metric].is_money else "that round to the deck's end"
    return (
        f"hit, stand: the {replay.metric} to expect from {span}, with the best play after. "
        "cost: how much the choice gave up."
    )


def _summary(replay: Replay) -> str:
    won = sum(each.winner == "player" for each in replay.rounds)
    cost = sum(decision.cost for decision in replay.decisions)
    rounds = counted(len(replay.rounds), "round")
    if METRICS[replay.metric].is_money:
        rounds += f", for a gain of {sum(each.gain for each in replay.rounds):+.15g}"
    gave_up = f"Its choices gave up {cost:.3f} in expected {replay.metric}."
    space = "\n" if replay.rules.spec.has_offers else " "
    return f"It won {won} of {rounds}.{space}{gave_up}"
