"""The config's keys, with their types and meanings. The manual's tables are made from these."""

import re
from collections.abc import Iterable
from dataclasses import fields, replace
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from bj_bench.engine import InputError, Rules
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.shuffle import MAX_PACKS
from bj_bench.engine.errors import quoted
from bj_bench.engine.rules import CHIP, MAX_BET
from bj_bench.engine.specs import SPECS
from bj_bench.engine.text import alternatives

from ..core.calls import CallLimits
from ..core.deck_sources import MAX_DECKS
from ..core.limits import Limits
from ..core.metrics import DESIRABILITY, METRICS, LuckMode
from ..core.shell import split_command
from ..entrants.submission import MAX_MB

MAX_PLAYERS = 1000
MAX_TIE_MARGIN = 1000
MAX_BANKROLL = 10**12

_TOP_LEVEL = "at the top level"
_KEYS_OF_A_MODEL = "base_url", "api_key_env", "prompt", "asks", "concurrency"
_NOT_PARAMS = {"model", "messages", "stream", "api_key", "extra_headers"}
_ADDRESS = re.compile(
    r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w./%~:@+-]*)?",
    re.ASCII,
)
_SETTING_TYPES: dict[str, Any] = {each.name: each.type for each in fields(Rules)}
# A payout of 3:2 may also arrive as 1.5, or as 182, since PyYAML's loaders read 3:2 in base 60.
_PAYOUTS = {
    spelling: f"{wins}:{stake}"
    for wins, stake in ((3, 2), (6, 5), (1, 1))
    for spelling in (f"{wins / stake}", f"{wins / stake:g}", f"{60 * wins + stake}")
}

Text = Annotated[str, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]
Name = Annotated[str, Field(min_length=1, max_length=100)]
Megabytes = Annotated[int, Field(ge=64, le=2**20)]
ScratchMegabytes = Annotated[int, Field(ge=1, le=2**20)]
Margin = Annotated[float, Field(gt=0, le=MAX_TIE_MARGIN, allow_inf_nan=False)]
Seconds = Annotated[float, Field(gt=0, le=86_400, allow_inf_nan=False)]
DeckCount = Annotated[int, Field(ge=1, le=MAX_DECKS)]


def _key(meaning: str, default: Any = None) -> Any:
    """Declare a key. A default of `...` makes the key required."""
    return Field(default, description=meaning)


class BadKeyError(ValueError):
    """A problem with a mapping that is best shown at the line of one of its keys."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def _with_known_keys(value: Any, known: list[str], unlisted: Iterable[str] = ()) -> dict[str, Any]:
    """Refuse unknown keys, and drop empty ones so that they take their defaults.

    Keys in `unlisted` are accepted too, but an error does not show them among the choices.
    """
    if not isinstance(value, dict):
        raise ValueError(f"expected `key: value` pairs, with keys from {', '.join(known)}")
    allowed = [*known, *unlisted]
    for key in value:
        if key not in allowed:
            (nearest,) = get_close_matches(key.lower(), allowed, n=1, cutoff=0)
            cause = f"unknown key {quoted(key)}; the nearest known key is {nearest!r}"
            raise BadKeyError(key, f"{cause} (the keys here are {', '.join(known)})")
    return {key: item for key, item in value.items() if item is not None}


def _refuse_misplaced(value: Any, here: str) -> None:
    """Refuse a key from another part of a tournament's config, and say where it belongs."""
    homes: dict[str, Iterable[str]] = {
        _TOP_LEVEL: Config.model_fields,
        "under `rules`": _SETTING_TYPES,
        "under `decks`": DecksSection.model_fields,
        "under `limits`": LimitsSection.model_fields,
        "in a counting system's file, beside `tags`": ("ramp", "insure", "indices"),
    }
    for key in value if isinstance(value, dict) else ():
        for home, keys in homes.items():
            if key in keys and key not in homes[here]:
                hint = "; the size of a shoe is `packs`, under `decks`" * (key == "decks")
                raise BadKeyError(key, f"`{key}` belongs {home}, and not {here}{hint}")


class Section(BaseModel):
    """A mapping with fixed keys."""

    model_config = ConfigDict(frozen=True)
    place: ClassVar[str | None] = None  # where the section stands in a tournament's config

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        """Expand a shorthand into the mapping that it stands for."""
        return value

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, value: Any) -> dict[str, Any]:
        if cls.place:
            _refuse_misplaced(value, cls.place)
        return _with_known_keys(cls.spelled_out(value), list(cls.model_fields))


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_words(value: Any) -> Any:
    return split_command(value) if isinstance(value, str) else value


Command = Annotated[list[Text], BeforeValidator(_as_words), Field(min_length=1)]
Exports = Annotated[list[Text], BeforeValidator(_as_list), Field(min_length=1, max_length=100)]


def _as_variable(value: Any) -> Any:
    """The error does not quote the value, which may be a key."""
    if not (isinstance(value, str) and re.fullmatch(r"[A-Za-z_]\w*", value, re.ASCII)):
        raise ValueError("must be the name of an environment variable, and not its value")
    return value


Variable = Annotated[str, BeforeValidator(_as_variable)]
Questions = Annotated[
    list[Literal["decide", "bet", "insure"]], BeforeValidator(_as_list), Field(min_length=1)
]


def _as_rules(value: Any) -> Rules:
    given = {"preset": value} if isinstance(value, str) else value
    _refuse_misplaced(given, "under `rules`")
    preset = given.get("preset") if isinstance(given, dict) else None
    spec = SPECS.get(str(preset), SPECS[Rules.preset])
    given = _with_known_keys(given, [*spec.every_setting], unlisted=_SETTING_TYPES)
    settings = {key: _as_setting(key, item) for key, item in given.items()}
    settings.setdefault("preset", Rules.preset)
    # Each setting is tried alone, so that an error can name its line.
    for key in sorted(settings, key=lambda key: key != "preset"):
        try:
            Rules(**{name: settings[name] for name in ("preset", key)})
        except InputError as error:
            raise BadKeyError(key, f"rules: {error}") from None
    return Rules(**settings)


def _as_setting(key: str, value: Any) -> Any:
    """Convert text to the setting's type if possible, and leave the rest for `Rules` to refuse."""
    if key == "max_bet" and str(value).lower() == "none":
        return MAX_BET
    if key == "natural_pays":
        return _PAYOUTS.get(str(value), value)
    if (kind := _SETTING_TYPES[key]) not in (int, int | None, float, bool):
        return value
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError:
        return value


def _as_stopping_rule(value: Any) -> bool | str:
    try:
        return "all" if value == "all" else TypeAdapter(bool).validate_python(value)
    except ValidationError:
        raise ValueError(f"must be true, false or all, not {quoted(str(value))}") from None


def _as_transcript_count(value: Any) -> int:
    word = str(value).lower()
    if word in ("all", "none"):
        return MAX_DECKS if word == "all" else 0
    if not (word.isdecimal() and len(word) <= len(str(MAX_DECKS))):
        raise ValueError(f"must be 'all', 'none' or a number of decks, not {quoted(str(value))}")
    return int(word)


class DecksSection(Section):
    place = "under `decks`"

    files: Annotated[list[Text], BeforeValidator(_as_list), Field(min_length=1)] | None = _key(
        "Deck files, globs, or folders of `.txt` files. `deck2` sorts before `deck10`."
    )
    count: DeckCount | None = _key(f"How many decks to generate, up to {MAX_DECKS:,}.")
    seed: Text | None = _key("The run's seed. By default, a new secret one.")
    packs: Annotated[int, Field(ge=1, le=MAX_PACKS)] | None = _key(
        f"Packs in each generated deck, up to {MAX_PACKS}. By default 1, or 6 in the casino."
    )

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.files is None) == (self.count is None):
            raise ValueError("give either `files` or `count`")
        if self.files and self.packs:
            raise ValueError("`packs` applies only to generated decks; remove it, or use `count`")
        return self

    def packs_under(self, rules: Rules) -> int:
        """Return the number of packs in each generated deck."""
        return self.packs or rules.spec.packs


class ConfirmSection(Section):
    count: DeckCount


class EntrySection(Section):
    """The keys that a player shares with a program that is graded."""

    path: Text | None = _key("An entry, such as a `.py` file or a folder, or a glob of entries.")
    command: Command | None = _key("A program and its arguments, as a list or as one line.")
    name: Name | None = _key("A unique name. By default, that of the built-in player or the file.")
    submissions: Exports | None = _key(
        "A whole class's entries, as exported by Moodle, Canvas or Gradescope. In a list of "
        "exports, a student's later entry replaces the earlier."
    )
    layout: Literal["moodle", "canvas", "gradescope", "plain"] | None = _key(
        "How `submissions` is laid out. By default, that is recognised from its names."
    )
    roster: Text | None = _key("The list of the students in `submissions`.")

    @property
    def has_files(self) -> bool:
        return any((self.path, self.command, self.submissions))

    @model_validator(mode="after")
    def _an_export_stands_alone(self) -> Self:
        for key in ("roster", "layout"):
            if getattr(self, key) and not self.submissions:
                raise BadKeyError(key, f"`{key}` needs `submissions` beside it, in the same entry")
        if self.submissions and (self.path or self.name):
            raise BadKeyError("submissions", "`submissions` excludes `path` and `name`")
        return self


class PlayerSection(EntrySection):
    builtin: Text | None = _key("The name of a built-in player.")
    params: dict[str, Any] = _key(
        "Keyword arguments for the player's `Player` class, or a model's parameters.", {}
    )
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = _key(
        "More parameters, each with a list of values. Every combination plays.", {}
    )
    lockstep: bool | None = _key("Overrides the run's `lockstep` for this player.")
    revision: Text | None = _key("Take `path` from this git revision.")
    env: Annotated[list[Variable], BeforeValidator(_as_list)] = _key(
        "Environment variables to pass on to code that you trust, with `--sandbox process`.", []
    )
    probe: bool = _key("`false` skips the probe on throwaway decks, for code that you trust.", True)
    model: Text | None = _key("A language model's name at its endpoint.")
    base_url: str | None = _key("The address of that endpoint. By default, the client's own.")
    api_key_env: Variable | None = _key(
        "The variable that holds its key. Only without `base_url` is `OPENAI_API_KEY` the default."
    )
    prompt: Text | None = _key("`default`, `counting`, a Jinja template's file, or a glob of them.")
    asks: Questions = _key(
        "What it is asked: any of `decide`, `bet` and `insure`. By default, `decide`.", ["decide"]
    )
    concurrency: Annotated[int, Field(ge=1, le=256)] = _key(
        "Its requests in flight, up to 256, for each prompt and each step of a sweep.", 8
    )

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return {"path" if looks_like_a_path(value) else "builtin": value}

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.model and (self.builtin or self.has_files):
            raise BadKeyError("model", "`model` excludes every other source of a player")
        if not self.model and (self.builtin is not None) == self.has_files:
            raise ValueError(
                "a player needs `builtin`, `path`, `command` or `submissions`, and `builtin` "
                "excludes the others; or else it needs `model`"
            )
        if self.revision and self.path is None:
            raise BadKeyError("revision", "`revision` needs a `path` beside it")
        if both := self.params.keys() & self.sweep.keys():
            raise BadKeyError("sweep", f"{quoted(min(both))} is in both `params` and `sweep`")
        return self

    @model_validator(mode="after")
    def _keys_suit_the_source(self) -> Self:
        for key in sorted(self.model_fields_set):
            if key in _KEYS_OF_A_MODEL and not self.model:
                raise BadKeyError(key, f"`{key}` needs a `model` beside it")
            if key in ("env", "probe") and not self.has_files:
                raise BadKeyError(key, f"`{key}` applies only to a player's own code")
        if self.base_url is not None and not _ADDRESS.fullmatch(self.base_url):
            raise BadKeyError(
                "base_url",
                "`base_url` must be an address such as http://localhost:11434/v1, with no password "
                "and no query; a key goes in the variable that `api_key_env` names",
            )
        if self.model and (taken := _NOT_PARAMS & {*self.params, *self.sweep}):
            cause = f"{quoted(min(taken))} cannot be a model's parameter, as bj-bench sets it"
            raise BadKeyError("params", cause)
        return self


class GateSection(Section):
    player: Text | None = _key("The player that the gate is about.")
    beats: Text | None = _key("The player must be shown to be better than this rival.")
    not_worse_than: Text | None = _key(
        "The player must be shown to be no more than `margin` worse than this rival."
    )
    margin: Margin | None = _key("For `not_worse_than`. By default, the run's `tie_margin`.")
    max_faults: Annotated[int, Field(ge=0, le=MAX_DECKS)] | None = _key(
        "The player must have at most this many faults, and not be disqualified. Without "
        "`player`, this applies to everyone."
    )

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"max_faults": 0} if value in ("no_faults", "no faults") else value

    @model_validator(mode="after")
    def _has_one_condition(self) -> Self:
        if [self.beats, self.not_worse_than, self.max_faults].count(None) != 2:
            raise ValueError("give one of `beats`, `not_worse_than` and `max_faults`")
        if self.max_faults is None and self.player is None:
            raise ValueError("say which `player` the gate is about")
        if self.margin and not self.not_worse_than:
            raise BadKeyError("margin", "`margin` applies only to `not_worse_than`")
        return self


class LimitsSection(Section):
    deck_seconds: Seconds = _key("A player's time for each deck.", Limits.deck_seconds)
    start_seconds: Seconds = _key("The time to import a player.", Limits.start_seconds)
    memory_mb: Megabytes = _key("A player's address space, at least 64.", Limits.memory_mb)
    scratch_mb: ScratchMegabytes = _key("The size of the files it may write.", Limits.scratch_mb)
    faults: DeckCount = _key("How many faults disqualify a player.", Limits.faults)
    fault_rate: Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)] | None = _key(
        "Exceptions and illegal answers disqualify only if they are also on more than this share "
        f"of the decks so far. By default {Limits.fault_rate}, or 0 if you set `faults`."
    )
    build_seconds: Seconds = _key("The time to compile an entry.", Limits.build_seconds)
    entry_mb: ScratchMegabytes = _key("The size of an entry's files.", MAX_MB)
    calls: DeckCount = _key("The most calls to each language model.", CallLimits().calls)
    call_seconds: Seconds = _key("The time to wait for one reply.", CallLimits().call_seconds)

    def resolved(self) -> Limits:
        default = 0 if "faults" in self.model_fields_set else Limits.fault_rate
        given = self.model_dump(exclude_none=True, exclude={"entry_mb", *CallLimits._fields})
        return replace(Limits(fault_rate=default), **given)


class Scoring(Section):
    """The keys that say how an entry is played and scored, whoever else takes part."""

    rules: Annotated[Any, BeforeValidator(_as_rules)] = _key(
        "`workshop` (the default), `betting` or `casino`; or a mapping with that name as its "
        "`preset`, and any settings.",
        Rules(),
    )
    metric: Text | None = _key(
        "What a game is scored on: `wins`, the default, or `margin`, which is rounds won minus "
        "rounds lost. Rules with bets have `money`, the default, or `desirability`: 1,000 times a "
        "round's gain over its standard deviation, which does not reward merely betting more."
    )
    tie_margin: Margin | None = _key(
        "A difference known to be smaller than this is a tie. By default 0.01, or 0.25 for money; "
        "and less, in proportion, if a game has room for fewer rounds than its rules' default "
        "game. For desirability it is 0.1."
    )
    limits: LimitsSection = _key("What a submitted player may use.", LimitsSection())

    @model_validator(mode="after")
    def _metric_suits_the_rules(self) -> Self:
        allowed = [e.name for e in METRICS.values() if e.of_a_game.name in self.rules.spec.metrics]
        if self.metric and self.metric not in allowed:
            cause = f"under the {self.rules.preset} rules, the metric is {alternatives(allowed)}"
            if self.metric == DESIRABILITY.name:
                cause += ". Desirability needs bets, so set `rules: casino` or `rules: betting`"
            raise BadKeyError("metric", cause)
        return self


class Config(Scoring):
    place = _TOP_LEVEL

    name: Text | None = _key("The run's title. By default, the config file's name.")
    decks: DecksSection = _key("Where the decks come from.", ...)
    players: Annotated[list[PlayerSection], Field(min_length=1, max_length=MAX_PLAYERS)] = _key(
        f"Who plays: up to {MAX_PLAYERS:,} players.", ...
    )
    baseline: Text | None = _key("The player that others are compared with. By default, the first.")
    luck: LuckMode | None = _key(
        "`remove` ranks by the adjusted score, and is the default for generated decks. `show` "
        "reports that score but ranks as played, and is the default for deck files. `ignore` "
        "does not work it out."
    )
    until_decided: Annotated[Any, BeforeValidator(_as_stopping_rule)] = _key(
        "Stop once every comparison with the baseline is settled; with `all`, every pair.", False
    )
    transcripts: Annotated[int, BeforeValidator(_as_transcript_count)] = _key(
        "How many of the first decks have their transcripts kept; or `all`, or `none`.", 100
    )
    lockstep: bool = _key("`false` plays one game at a time, which is far slower.", True)
    gates: Annotated[
        list[GateSection], BeforeValidator(_as_list), Field(max_length=MAX_PLAYERS)
    ] = _key("Conditions that the run must meet, or else exit with status 1.", [])
    confirm: ConfirmSection | None = _key("After deck files, play `count` generated decks too.")
    history: Text | None = _key("A file to which each run adds its standings, to make a season.")
    bankroll: Annotated[int, Field(ge=CHIP, le=MAX_BANKROLL)] | None = _key(
        "Under rules with bets, the money for which the risk of ruin is given. By default 10,000."
    )

    @model_validator(mode="after")
    def _has_bets_for_a_bankroll(self) -> Self:
        if self.bankroll and not self.rules.spec.has_bets:
            cause = f"the {self.rules.preset} rules have no bets; remove `bankroll`"
            raise BadKeyError("bankroll", cause)
        return self

    @model_validator(mode="after")
    def _has_room_for_a_round(self) -> Self:
        size = self.decks.packs_under(self.rules) * PACK_SIZE
        if self.decks.count and (cause := self.rules.why_no_round(size)):
            raise BadKeyError("rules", cause)
        return self

    @model_validator(mode="after")
    def _confirms_deck_files(self) -> Self:
        if self.confirm and not self.decks.files:
            cause = "`confirm` applies only after deck files; remove it, and raise `decks.count`"
            raise BadKeyError("confirm", cause)
        return self


def looks_like_a_path(player: str) -> bool:
    """Say whether a player given as one word is a path, and not a built-in player's name."""
    return any(mark in player for mark in "/\\.*")
