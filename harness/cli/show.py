from typing import Annotated

from .options import RunArgument, argument, option


def command(
    run: RunArgument,
    deck: Annotated[int, argument("K", "The deck's number, from 1.")],
    player: Annotated[
        list[str] | None, option("NAME", "Show only this player. Repeat it for several.")
    ] = None,
) -> None:
    """Replay one deck, with what each action was worth at each decision.

    Any deck of the run will do, even one whose transcript was not kept.

    Example: `bj-bench show runs/five_decks 3 --player cautious`
    """
    from ..commands.show import replay
    from .terminal.replays import print_replays

    print_replays(replay(run, deck, player or []))
