import pytest

from bj_bench.engine import Rules, make_view
from bj_bench.harness.models.endpoint import Completion
from bj_bench.harness.models.replies import read_answer

CASINO = Rules(preset="casino")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Stand.", "stand"),
        ("**Answer: hit**", "hit"),
        ("I could hit or stand.\n\n_STAND_\n", "stand"),
        ('```json\n{"action": "hit"\n}\n```', "hit"),
        ("<think>stand?</think>hit", "hit"),
        ("maybe stand\n</think>\nhit", "hit"),
        ("I cannot double, so hit", "hit"),
        ("hit or stand", None),
        ("hit\nGood luck!", None),
        ("I understand the white flag", None),
        ("double", None),
        ("<think>hit", None),
        ("<think>hit</think>", None),
    ],
)
def test_the_last_line_must_name_one_answer(reply, answer):
    assert read_answer(Completion(reply), make_view(["10", "2", "4"], "9"))[0] == answer


@pytest.mark.parametrize(
    ("reply", "problem", "found"),
    [
        ("So if I hit", "cut_off_reply", (None, "cut_off_reply")),
        ("hit", "cut_off_reply", ("hit", None)),
        ("I won't hit", "refused_reply", (None, "refused_reply")),
        (" \n", None, (None, "empty_reply")),
    ],
)
def test_a_reply_that_the_endpoint_marks_is_no_move(reply, problem, found):
    assert read_answer(Completion(reply, problem=problem), make_view(["10", "6"], "9")) == found


@pytest.mark.parametrize(
    ("reply", "bet"),
    [("Bet: $25.", "25"), ("10.00", "10"), ("1,000", "1000")]
    + [(bad, None) for bad in ("7", "-5", "12.5", "0", "5 or 10", "2000", "9" * 5000, "ten")],
    ids=lambda value: str(value)[:10],
)
def test_a_bet_is_one_legal_number(reply, bet):
    view = make_view([], "", rules=Rules(preset="casino", max_bet=1000))
    assert read_answer(Completion(reply), view)[0] == bet
