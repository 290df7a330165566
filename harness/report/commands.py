"""The commands that a report offers. For a config with no file, they are Python calls."""

from collections.abc import Mapping, Sequence

from ..core.metrics import default_tie_margin
from ..core.results import Results
from ..core.shell import command_line
from ..sandbox.registry import sandbox_with
from .verdict import verdict


def repeating(results: Results) -> str:
    options: dict[str, object] = {"seed": results.seed}
    if "packs" in results.decks:
        options["decks"] = results.until_decided or results.decks["count"]
    if results.until_decided:
        options |= {"until_decided": True, "tie_margin": results.tie_margin}
    return _running(results, options)


def settling(results: Results, typed: Sequence[str] = ()) -> str | None:
    """Return a command that should decide what this run left open, if there is one.

    It begins with `typed`, the words that started this run, if they are known.
    """
    _, decks, until_decided = verdict(results.confirmation or results)
    if not decks:
        return None
    packs = results.decks.get("packs")
    is_usual = results.tie_margin == default_tie_margin(results.rules, results.metric, packs)
    margin = {} if is_usual else {"tie_margin": results.tie_margin}
    stopping = {"until_decided": True} if until_decided else {}
    options = {**margin, **stopping, "decks": decks}
    return _with_options(typed, options) if typed else _running(results, options)


def season_caveat(results: Results) -> str:
    """Return words to follow the offer of a command, if running it may change a season."""
    return " (it adds a run to the config's history, if any)" if results.season else ""


def _running(results: Results, options: Mapping[str, object]) -> str:
    if (kind := sandbox_with(results.sandbox)) and kind.name != "full":
        options = {**options, "sandbox": kind.name}
    if results.inline_config:
        arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
        return f"bj_bench.harness.run({results.inline_config!r}, {arguments})"
    return _with_options(["bj-bench", "run", results.config], options)


def _with_options(command: Sequence[str], options: Mapping[str, object]) -> str:
    words = [*command]
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if name == "seed":  # a seed may begin with a dash
            words.append(f"{flag}={value}")
        else:
            words += [flag] if value is True else [flag, str(value)]
    return command_line(words)
