"""From a config's entry for a language model to an entrant for each of its prompts."""

import json
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..core.secrets import redacted
from ..entrants.code import why_unreadable
from ..entrants.entrant import Entrant
from ..entrants.kinds import Player, Unplayable
from ..entrants.model import BUILT_IN_PROMPTS, Model, shipped_templates
from ..entrants.names import without_numbers
from ..entrants.submission import refuse_links
from .entries import Finder
from .schema import PlayerSection

_DEFAULT_KEY = "OPENAI_API_KEY"
_MAX_TEMPLATE_MB = 1


def model_entrants(entry: PlayerSection, name: str, finder: Finder) -> list[Entrant]:
    key_variable = entry.api_key_env or (None if entry.base_url else _DEFAULT_KEY)
    written = json.dumps(entry.model_dump())
    if redacted(written, [key_variable or _DEFAULT_KEY]) != written:
        raise InputError("this player holds a key, which the results would store; take it out")

    def asked_with(template: str) -> Model:
        return Model(
            name=name,
            template=template,
            asks=tuple(sorted({*entry.asks})),
            base_url=entry.base_url,
            key_variable=key_variable,
            concurrency=entry.concurrency,
        )

    def entrant(player: Player, prompt: str, source: str) -> Entrant:
        public_name = f"{name} {without_numbers(prompt)}"
        return Entrant(f"{name} {prompt}", f"{name} with {source}", player, public_name=public_name)

    def from_file(path: Path, named: Path) -> Player:
        try:
            refuse_links(path, named)
            if path.is_symlink() or not path.is_file():  # a link could lead to a file of keys
                raise InputError(f"{path} is not a plain file; a prompt is one file of text")
            return asked_with(read_text(path, max_mb=_MAX_TEMPLATE_MB))
        except (InputError, OSError) as error:
            return Unplayable(why_unreadable(path, error), "")

    if (prompt := entry.prompt) is None:
        model = asked_with(shipped_templates()["default"])
        return [Entrant(name, f"model {name}", model, public_name=name)]
    if prompt in BUILT_IN_PROMPTS:
        return [entrant(asked_with(shipped_templates()[prompt]), prompt, prompt)]
    paths, named = finder.matches(prompt, "prompt")
    return [entrant(from_file(path, named), path.stem, path.as_posix()) for path in paths]
