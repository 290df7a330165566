"""A job's result as an `.npz` archive. Unlike a pickle, it cannot run code when it is read."""

import json
from dataclasses import asdict
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.luck.tracker import Luck
from bj_bench.engine.rulesets.outcome import Money, Outcome

from ..core.faults import Fault
from ..core.limits import Usage
from ..jobs.job import JobResult
from .migrations.results import upgraded_job_fault


def encode_result(result: JobResult) -> bytes:
    wins, losses, voids, money = result.outcome
    details = {
        "faults": list(map(asdict, result.faults)),
        "logs": [log.hex() for log in result.logs],
        "output": result.output.hex(),
        "usage": asdict(result.usage),
        "digest": result.digest.hex(),
        "contested": result.contested,
        "notes": result.notes,
    }
    np.savez(
        archive := BytesIO(),
        details=json.dumps(details).encode(),
        counts=np.array([wins, losses, voids]),
        **(money._asdict() if money else {}),
        record=result.record,
        luck=np.array(result.luck),
    )
    return archive.getvalue()


def decode_result(data: bytes) -> JobResult:
    with np.load(BytesIO(data)) as archive:
        money = [archive[each] for each in Money._fields if each in archive]
        arrays = [*archive["counts"], archive["record"], *archive["luck"], *money]
        return build_result(json.loads(archive["details"].item()), arrays)


def build_result(details: dict[str, Any], arrays: list[NDArray[Any]]) -> JobResult:
    wins, losses, voids, record, luck, spread, *money = arrays
    if len(money) == 2:  # format 1 had no squares; replaying its moves fills them in
        money.append(np.zeros(len(wins)))
    outcome = Outcome(wins, losses, voids, Money(*money) if money else None)
    return JobResult(
        outcome=outcome,
        faults=[Fault(**upgraded_job_fault(each)) for each in details["faults"]],
        logs=list(map(bytes.fromhex, details["logs"])),
        output=bytes.fromhex(details["output"]),
        usage=Usage(**details["usage"]),
        digest=bytes.fromhex(details["digest"]),
        record=record,
        luck=Luck(luck, spread),
        # The releases did not count these decisions, of which about every other round has one.
        contested=details.get("contested", int(outcome.rounds().sum()) // 2),
        notes=tuple(map(str, details.get("notes", ()))),
    )
