"""Tournaments. Each command of `bj-bench` is one of these functions.

They are loaded on first use, so that `--help` and a starting worker import only what they need.
"""

TYPE_CHECKING = False  # importing `typing` would leave longer for Ctrl-C to give a traceback

if TYPE_CHECKING:
    from .commands.check import Checkup, check, check_each
    from .commands.decks import write_awkward_decks, write_decks
    from .commands.doctor import Diagnosis, diagnose
    from .commands.feedback import write_feedback
    from .commands.grade import grade
    from .commands.init import init_contest
    from .commands.new import new_player
    from .commands.play import Exhibition, play
    from .commands.publish import publish
    from .commands.report import rebuild_reports
    from .commands.results import Results, load_results
    from .commands.run import run
    from .commands.show import Replay, replay
    from .commands.table import play_table
    from .commands.verify import Verification, verify
    from .grading.grades import Grades

__all__ = [
    "Checkup",
    "Diagnosis",
    "Exhibition",
    "Grades",
    "Replay",
    "Results",
    "Verification",
    "check",
    "check_each",
    "diagnose",
    "grade",
    "init_contest",
    "load_results",
    "new_player",
    "play",
    "play_table",
    "publish",
    "rebuild_reports",
    "replay",
    "run",
    "verify",
    "write_awkward_decks",
    "write_decks",
    "write_feedback",
]

_MODULES = {
    "Checkup": "commands.check",
    "Diagnosis": "commands.doctor",
    "Exhibition": "commands.play",
    "Grades": "grading.grades",
    "Replay": "commands.show",
    "Results": "commands.results",
    "Verification": "commands.verify",
    "check": "commands.check",
    "check_each": "commands.check",
    "diagnose": "commands.doctor",
    "grade": "commands.grade",
    "init_contest": "commands.init",
    "load_results": "commands.results",
    "new_player": "commands.new",
    "play": "commands.play",
    "play_table": "commands.table",
    "publish": "commands.publish",
    "rebuild_reports": "commands.report",
    "replay": "commands.show",
    "run": "commands.run",
    "verify": "commands.verify",
    "write_awkward_decks": "commands.decks",
    "write_decks": "commands.decks",
    "write_feedback": "commands.feedback",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from bj_bench.engine.lazy import loaded_on_use

        return loaded_on_use(__name__, **_MODULES)(name)
