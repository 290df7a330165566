"""The one error that means "your input is wrong", as opposed to "bj-bench is wrong"."""


class InputError(ValueError):
    """A config, file or argument cannot be used, and the message says where and why."""


def quoted(text: str, limit: int = 40) -> str:
    """Quote a user's text for a message, shortened if it is long."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def wrong_type(name: str, value: object, wanted: str) -> InputError:
    return InputError(f"{name} must be {wanted}, not {type(value).__name__}: {value!r:.40}")


def check_type(name: str, value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, kind):
        raise wrong_type(name, value, wanted)
