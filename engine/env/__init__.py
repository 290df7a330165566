"""Gymnasium environments. Importing this registers one for each rule set, such as BjWorkshop-v0."""

from ..specs import SPECS

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"the environments need bj-bench's extra [gym]: {error}") from None

for _preset in SPECS:
    gymnasium.register(
        f"Bj{_preset.title()}-v0",
        entry_point=f"{__name__}.single:BlackjackEnv",
        vector_entry_point=f"{__name__}.vector:BlackjackVectorEnv",
        kwargs={"preset": _preset},
    )
