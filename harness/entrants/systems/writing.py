"""Writing a system as a person would."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby

from ..chart_cells import card_name, cell_name
from ..counting import NEVER, System


def system_text(system: System) -> str:
    """Write a system as YAML that reads back the same. The indices keep their order."""
    lines = [f"tags: {_braced(tag_ranges(system.tags))}"]
    if system.start is not None:
        lines.append(f"start: {system.start:g}")
    if system.chart_file is not None:
        lines.append(f"chart: {json.dumps(system.chart_file, ensure_ascii=False)}")
    if system.ramp is not None:
        lines.append(f"ramp: {_braced(sorted(system.ramp.items()))}")
    if system.insure is not None:
        lines.append("insure: never" if system.insure == NEVER else f"insure: {system.insure:g}")
    if system.indices is not None:
        lines.append("indices:" if system.indices else "indices: {}")
        for key, index in system.indices.items():
            actions = (f"{action} from {count}" for action, count in index.items())
            lines.append(f"  {cell_name(key)}: {', '.join(actions)}")
    return "\n".join(lines) + "\n"


def tag_ranges(tags: Mapping[int, float]) -> list[tuple[str, float]]:
    """Group neighbouring cards that have the same tag. Tens and aces each stand alone."""
    ranges = []
    for (tag, _), run in groupby(sorted(tags), lambda value: (tags[value], max(value, 9))):
        first, *others = map(card_name, run)
        ranges.append((f"{first}-{others[-1]}" if others else first, tag))
    return ranges


def _braced(pairs: Iterable[tuple[object, float]]) -> str:
    return "{" + ", ".join(f"{key}: {number:g}" for key, number in pairs) + "}"
