"""Finding the answer in a model's reply, and saying why there is none."""

import re

from bj_bench.engine import Action, View
from bj_bench.engine.actions import CODES, DECLINE, INSURE
from bj_bench.engine.bets import bet_refusal
from bj_bench.engine.errors import quoted
from bj_bench.engine.rules import CHIP

from ..core.calls import Call
from ..runtime.protocol import FaultCause
from .endpoint import Completion

_INSURANCE = {"yes": INSURE, "no": DECLINE}
_WORD, _NUMBER = re.compile(r"[^\W_]+"), re.compile(r"-?\d+(?:[,.]\d+)*")
_END_OF_THINKING = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_START_OF_THINKING = re.compile(r"<think(?:ing)?>", re.IGNORECASE)
# What was wrong with a reply, and the remedy, by the fault's code.
_PROBLEMS = {
    "empty_reply": ("was empty", "if the model thinks first, raise max_tokens under `params`"),
    "cut_off_reply": ("was cut off", "raise max_tokens under `params`, or ask for less thinking"),
    "refused_reply": ("was a refusal", "try another `prompt`"),
    "unclear_reply": (
        "did not name exactly one of the answers on its last line",
        "try another `prompt`, or a larger model",
    ),
}


def answers_on_offer(view: View) -> str:
    """Put the answers in words, such as "hit or stand"."""
    if not view.hand:
        most = int(min(view.pot or 0, view.rules.max_bet)) // CHIP * CHIP
        return f"a multiple of {CHIP}, from {CHIP} to {most}"
    *others, last = view.actions or _INSURANCE
    return f"{', '.join(others)} or {last}" if others else str(last)


def without_thinking(reply: str) -> str:
    """Some servers leave out the opening tag, and a reply that is cut off has no closing one."""
    return _START_OF_THINKING.split(_END_OF_THINKING.split(reply)[-1])[0].strip()


def read_answer(completion: Completion, view: View) -> tuple[str | None, str | None]:
    """Return the answer that a reply names and None, or else None and the problem's code."""
    text, problem = without_thinking(completion.text), completion.problem
    # A line that was cut off may have been about to say anything, unless it is the only word.
    if problem and not (problem == "cut_off_reply" and len(text.split()) == 1 and view.hand):
        return None, problem
    line = _last_line(text).lower()
    if view.hand:
        named = {*_WORD.findall(line)} & {*map(str, view.actions or _INSURANCE)}
    else:
        numbers = {re.sub(r",(?=\d{3})|\.0+$", "", each) for each in _NUMBER.findall(line)}
        named = numbers if all(_is_a_bet(each, view) for each in numbers) else set()
    if len(named) == 1:
        return named.pop(), None
    return None, problem or ("unclear_reply" if text else "empty_reply")


def move_of(answer: str) -> int:
    return int(answer) if answer.isdecimal() else _INSURANCE.get(answer) or CODES[Action(answer)]


def correction(call: Call, view: View) -> str:
    """Tell the model what was wrong with its reply, and ask again."""
    return (
        f"Your reply {_PROBLEMS[call.problem or ''][0]}. "
        f"End your reply with a line that holds only your answer: {answers_on_offer(view)}."
    )


def fault_of(call: Call, view: View) -> FaultCause:
    """Explain the last call of a question that got no answer."""
    code, line = call.problem or "", _last_line(without_thinking(call.reply))
    if code == "rejected_prompt":
        message = f"the endpoint rejected its prompt: {quoted(line, 200)}"
        return FaultCause("illegal", code, message).with_remedy("shorten or reword the prompt")
    problem, remedy = _PROBLEMS[code]
    message = f"was asked {call.attempt} times for {answers_on_offer(view)}, and its last reply "
    message += f"{problem}: {quoted(line, 100)}" if line else problem
    return FaultCause("illegal", code, message).with_remedy(remedy)


def _last_line(text: str) -> str:
    """Return the last line that has a word, so that a closing fence or brace does not count."""
    return next(filter(_WORD.search, reversed(text.splitlines())), "")


def _is_a_bet(number: str, view: View) -> bool:
    is_whole = number.isdecimal() and len(number) < 10
    return is_whole and not bet_refusal(int(number), view.pot or 0, view.rules.max_bet)
