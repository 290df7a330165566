import pytest

from bj_bench.engine import Action, InputError, Round, Rules, make_view


def test_a_view_of_a_chosen_position():
    earlier = Round(("K", "9"), ("A", "7"), "player")
    view = make_view(["a", "T", "5"], "A", history=[earlier], rules=Rules(soft_17="hit"))
    assert (view.hand, view.total, view.soft) == (("A", "10", "5"), 16, False)
    assert (view.up_card, view.up_value, view.cards_left) == ("A", 11, 43)
    assert (view.unseen["A"], view.unseen["K"], view.unseen["2"]) == (1, 3, 4)
    assert (view.history, view.score, view.pot) == ((earlier,), (1, 0), None)
    assert view.rules.soft_17 == "hit"


def test_the_unseen_cards_can_be_chosen():
    view = make_view(["K", "6"], "K", unseen={"5": 2, "K": 9})
    assert {rank: count for rank, count in view.unseen.items() if count} == {"5": 2, "K": 9}
    assert view.cards_left == 10


def test_the_generator_follows_the_seed():
    first, again, other = (make_view(["2", "3"], "4", seed=seed).rng.random() for seed in (1, 1, 2))
    assert first == again != other


def test_actions_are_their_strings():
    assert list(Action) == ["hit", "stand"]


@pytest.mark.parametrize(
    ("hand", "options", "message"),
    [
        (["K", "X"], {}, "unknown card 'X'"),
        (["K", "A"], {}, "below 21"),
        (["K"], {}, "two cards or more"),
        (["2"] * 5, {}, "do not fit in one pack"),
        (["2", "3"], {"unseen": {"K": 1}}, "a card to draw"),
        (["2", "3"], {"unseen": {"K": -1}}, "negative"),
    ],
)
def test_an_impossible_position_is_refused(hand, options, message):
    with pytest.raises(InputError, match=message):
        make_view(hand, "9", **options)


@pytest.mark.parametrize("bet", [7, 0, -5, 10**8])
def test_a_bet_that_no_table_would_take_is_refused(bet):
    betting = Rules(preset="betting")
    for options in ({"bet": bet}, {"history": [Round(("K", "9"), ("K", "8"), "player", bet)]}):
        with pytest.raises(InputError, match=f"a bet is a multiple of 5.*not {bet}"):
            make_view(["K", "6"], "9", rules=betting, **options)
