"""Which graded program won, and whether that was more than luck."""

from collections.abc import Iterator

from bj_bench.engine.text import counted, printable

from ..core.metrics import WINS
from ..grading.grades import Grades
from ..stats import ALPHA, smallest_p
from ..stats.comparison import Comparison
from .verdict import Trial, few_names, in_full

_FEW_DECKS = 100
_DECKS_TO_CONFIRM = 300  # enough to show even a program that looks only at the hole card


def grade_verdict(grades: Grades) -> list[str]:
    """Return a paragraph on the config's decks, and another on any fresh ones."""
    sentences = [_winner(grades), *_lead(grades.comparisons, grades.decks), *_passed_over(grades)]
    paragraphs = [" ".join(sentences)]
    if lead := _lead(grades.fresh_comparisons, grades.fresh_decks):
        paragraphs.append(f"On {counted(grades.fresh_decks, 'fresh deck')}: {' '.join(lead)}")
    if grades.decks + grades.fresh_decks < _FEW_DECKS:
        paragraphs.append(
            "So few decks may not show a program that peeks at the deck. To catch one, put "
            f"`confirm: {{count: {_DECKS_TO_CONFIRM}}}` in the config."
        )
    return paragraphs


def _winner(grades: Grades) -> str:
    if not grades.winners:
        return "There is no winner, as no program played every deck fairly and by the rules."
    wins = grades.best_first[0].custom_wins
    names, decks = few_names(grades.winners, printable), counted(grades.decks, "deck")
    if grades.winners[1:]:
        return f"{names} tie for first place, with {counted(wins, 'win')} each on {decks}."
    return f"The winner is {names}, with {counted(wins, 'win')} on {decks}."


def _lead(comparisons: list[Comparison], decks: int) -> list[str]:
    """Compare the leader with the nearest program that it is not shown to beat, if there is one."""
    if not comparisons:
        return []
    family = len(comparisons)
    nearest = next((each for each in comparisons if each.outcome != "better"), comparisons[0])
    is_too_short = smallest_p(decks, family) > ALPHA
    trial = Trial(nearest.baseline, WINS, WINS.tie_margin, decks, decks, is_too_short)
    sentences = in_full(trial, printable, [nearest], family)[:1]
    if nearest.outcome == "better" and family > 1:
        sentences.append("Its lead over every other program that could win is more than luck too.")
    return sentences


def _passed_over(grades: Grades) -> Iterator[str]:
    """Say why the programs that peeked, or that have more wins than the winner, did not win."""
    if peekers := [each.name for each in grades.programs if each.peeking]:
        fate = "seem to peek, and are" if peekers[1:] else "seems to peek, and is"
        yield f"{few_names(peekers, printable)} {fate} not ranked."
    best = grades.best_first[0].custom_wins
    faulty = (each for each in grades.best_first if each.rank and not each.keeps_the_rules)
    if grades.winners and (names := [each.name for each in faulty if each.custom_wins >= best]):
        yield f"{few_names(names, printable)} won as many or more, but crashed or broke a rule."
