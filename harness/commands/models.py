"""What `run` and `check` do for a plan's language models."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bj_bench.engine.text import counted, printable

from ..core.calls import Call, OnCalls, Spending
from ..entrants.entrant import Entrant
from ..jobs.job import Job
from ..models.caller import CallBook, Caller
from ..models.forecast import calls_for_each_deck
from ..models.prompts import Prompter
from ..models.runner import ModelRunner
from ..tournament.plan import Plan
from ..workers.runner import Runner

_ROUNDS_SAMPLED = 1000


class Models:
    def __init__(self, plan: Plan, on_calls: OnCalls | None) -> None:
        """Raise `InputError` if the client or a key is missing. Nothing is sent yet."""
        self._on_calls = on_calls
        self._callers = [Caller(each, plan.call_limits) for each in plan.models]
        self._forecasts = [_forecast(plan, each) for each in plan.models]
        self._prompter = Prompter(plan.metric.of_a_game.name, plan.limits)

    @contextmanager
    def playing(
        self, stage: Plan, others: Runner, earlier: list[Call], keep: Callable[[Call], None]
    ) -> Iterator[ModelRunner]:
        """Yield a stage's runner, which repeats no `earlier` call and gives `keep` each new one."""
        book = CallBook(self._prompter, keep)
        for caller in self._callers:
            caller.recall(earlier, book)
        self._report()
        with ModelRunner(
            others, self._callers, book, may_stop_early=stage.until_decided, on_wait=self._report
        ) as runner:
            yield runner

    def close(self) -> None:
        self._prompter.close()
        for caller in self._callers:
            caller.close()

    def _report(self) -> None:
        if self._on_calls and self._callers:
            self._on_calls([*map(_spending, self._callers, self._forecasts)])


def _spending(caller: Caller, forecast: str) -> Spending:
    spent = caller.spent
    return Spending(caller.name, spent.calls, spent.input_tokens + spent.output_tokens, forecast)


def _forecast(plan: Plan, entrant: Entrant) -> str:
    sample = plan.decks.take(range(min(len(plan.decks), _ROUNDS_SAMPLED // plan.most_rounds + 1)))
    job = Job(entrant, sample, plan.rules, metric=plan.metric.of_a_game)
    decks, limit = sum(len(stage.decks) for stage in plan.stages), plan.call_limits.calls
    calls = int(float(f"{calls_for_each_deck(job) * decks:.2g}"))
    return (
        f"{printable(entrant.name)}: expect about {counted(calls, 'call')}"
        + ", or fewer if it is decided early" * any(each.until_decided for each in plan.stages)
        + f"; the run will stop at {limit:,} (limits.calls)" * (calls > limit)
    )
