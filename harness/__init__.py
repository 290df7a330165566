"""Tournaments. Each command of `bj-bench` is one of these functions.

They are loaded on first use, so that `--help` and a starting worker import only what they need.
"""

TYPE_CHECKING = False  # importing `typing` would leave longer for Ctrl-C to give a traceback

if TYPE_CHECKING:
    from .commands.check import Checkup as Checkup
    from .commands.check import check as check
    from .commands.check import check_each as check_each
    from .commands.decks import write_awkward_decks as write_awkward_decks
    from .commands.decks import write_decks as write_decks
    from .commands.doctor import Diagnosis as Diagnosis
    from .commands.doctor import diagnose as diagnose
    from .commands.feedback import write_feedback as write_feedback
    from .commands.grade import grade as grade
    from .commands.init import init_contest as init_contest
    from .commands.new import new_player as new_player
    from .commands.play import Exhibition as Exhibition
    from .commands.play import play as play
    from .commands.publish import publish as publish
    from .commands.report import rebuild_reports as rebuild_reports
    from .commands.results import Results as Results
    from .commands.results import load_results as load_results
    from .commands.run import run as run
    from .commands.show import Replay as Replay
    from .commands.show import replay as replay
    from .commands.solve import Solution as Solution
    from .commands.solve import solve as solve
    from .commands.table import play_table as play_table
    from .commands.verify import Verification as Verification
    from .commands.verify import verify as verify
    from .grading.grades import Grades as Grades

_MODULES = {
    "Checkup": "commands.check",
    "Diagnosis": "commands.doctor",
    "Exhibition": "commands.play",
    "Grades": "grading.grades",
    "Replay": "commands.show",
    "Results": "commands.results",
    "Solution": "commands.solve",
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
    "solve": "commands.solve",
    "verify": "commands.verify",
    "write_awkward_decks": "commands.decks",
    "write_decks": "commands.decks",
    "write_feedback": "commands.feedback",
}

if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        from bj_bench.engine.lazy import loaded_on_use

        return loaded_on_use(__name__, **_MODULES)(name)
