"""The casino rules: worked rounds, and the table against a plain referee."""

import pickle
import random
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import chdtrc

from bj_bench.engine import RANKS, Action, InputError, Rules, make_view, play_game, transcript
from bj_bench.engine.actions import CODES, DECLINE, INSURE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.dealing import RandomPlaces, round_seeds
from bj_bench.engine.decks.seeds import reshuffle_key
from bj_bench.engine.decks.shuffle import reshuffles
from bj_bench.engine.game import open_table
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.rulesets.casino.bounds import score_bounds
from bj_bench.engine.turn import BatchInfo
from bj_bench.engine.view import views
from support.casino_referee import CasinoReferee
from support.referee import total

CASINO = Rules(preset="casino")
KEY = reshuffle_key("0")  # as `play_game` has it

every_setting = st.builds(
    Rules,
    preset=st.just("casino"),
    top=st.sampled_from(["first", "last"]),
    soft_17=st.sampled_from(["stand", "hit"]),
    natural_pays=st.sampled_from(["3:2", "6:5", "1:1"]),
    double=st.sampled_from(["any", "9-11", "10-11"]),
    double_after_split=st.booleans(),
    split_hands=st.sampled_from([4, 4, 3, 2, 1]),
    resplit_aces=st.booleans(),
    surrender=st.booleans(),
    peek=st.booleans(),
    penetration=st.sampled_from([1, 1, 0.75, 0.55, 0.01]),
    reshuffle=st.booleans(),
    rounds=st.sampled_from([None, None, 1, 2, 5]),
    pot=st.sampled_from([100_000, 100_000, 60, 17, 5]),
    max_bet=st.sampled_from([5, 25, 1000]),
)


@st.composite
def shoes(draw):
    """Many are short, or so rich in a few ranks that hands are split again and again."""
    ranks = draw(st.sampled_from([RANKS, ("A", "A", "8", "K"), ("10", "J", "Q", "A"), "2335"]))
    rng = random.Random(draw(st.integers(0, 2**32)))
    return [rng.choices(ranks, k=rng.choice([0, 4, 5, 6, 9, 14, 30, 60])) for _ in range(6)]


def at_random(seed, rules):
    """Random legal play that is keen to split."""
    rng = random.Random(seed)

    def choose(question, known):
        if question == "bet":
            return 5 * rng.randint(1, int(min(known["pot"], rules.max_bet)) // 5)
        if question == "insure":
            return rng.random() < 0.5
        keen = "split" in known["actions"] and rng.random() < 0.7
        return "split" if keen else rng.choice(known["actions"])

    return choose


def refereed(deck, number, rules, seed):
    def shuffled(cards):
        return [cards[place] for place in reshuffles(KEY, number, len(cards), 1)[0]]

    def reshuffled(cards, in_round):
        seed = int(round_seeds(KEY, number, in_round + 1)[-1])
        return [cards[place] for place in RandomPlaces(seed, len(cards))]

    referee = CasinoReferee(deck, rules, shuffled, reshuffled, at_random(seed, rules))
    referee.play()
    return referee


def played(ranks, rules, seeds):
    """The table, and each game's questions, each with its view and all that was sent."""
    decks = Decks(Decks.from_rows([bytes(map(RANKS.index, deck)) for deck in ranks]).cards, KEY)
    table, batch = open_table(decks, rules), BatchInfo(rules, decks.contents(), b"")
    players, asked = [at_random(seed, rules) for seed in seeds], [[] for _ in ranks]
    waiting, moves = table.begin(np.arange(len(ranks))), np.zeros(len(ranks), np.int32)
    while waiting.size:
        for games in filter(len, table.by_question(waiting)):
            turn = table.turn(games)
            for game, view in zip(games, views(batch, turn), strict=True):
                asked[game].append((turn.question, view, turn))
                answer = players[game](turn.question, {"pot": view.pot, "actions": view.actions})
                if turn.question == "insure":
                    answer = INSURE if answer else DECLINE
                moves[game] = CODES.get(answer, answer)
            assert table.refusals(games, moves[games]) == {}
        waiting = table.act(waiting, moves[waiting])
    return table, asked


@settings(max_examples=60)
@given(ranks=shoes(), rules=every_setting, seed=st.integers(0, 2**32))
def test_the_table_agrees_with_the_referee_and_conserves_money(ranks, rules, seed):
    seeds = range(seed, seed + len(ranks))
    table, asked = played(ranks, rules, seeds)
    money = table.outcome().money
    for game, deck in enumerate(ranks):
        referee = refereed(deck, game, rules, seeds[game])
        rounds = finished_rounds(table.log(game))
        for ours, theirs in zip(rounds, referee.rounds, strict=True):
            assert {name: getattr(ours, name) for name in theirs} == theirs
            assert sorted(ours.player) == sorted(card for hand in ours.hands for card in hand.cards)
        for (question, view, _), expected in zip(asked[game], referee.asked, strict=True):
            assert (question, {name: getattr(view, name) for name in expected[1]}) == expected
            assert view.history == rounds[: len(view.history)]
        assert 0 <= rules.pot + money.gained[game] == referee.pot == rules.pot - referee.bank
        worst, best = score_bounds(np.array([len(deck)]), rules, "money")
        assert worst <= money.gained[game] <= best  # so a forfeit never beats playing on
        assert len(rounds) <= rules.most_rounds(len(deck))
        assert bool(rounds) == bool(rules.most_rounds(len(deck)))
        assert money.staked[game] == sum(each["bet"] for each in referee.rounds)
        assert money.squares[game] == sum(each["gain"] ** 2 for each in referee.rounds)


@settings(max_examples=40)
@given(ranks=shoes(), rules=every_setting, seed=st.integers(0, 2**32))
def test_a_single_game_agrees_with_the_referee(ranks, rules, seed):
    for deck in ranks:
        choose, referee = at_random(seed, rules), refereed(deck, 0, rules, seed)
        rounds = play_game(
            deck,
            lambda view, choose=choose: choose("decide", {"actions": view.actions}),
            bet=lambda view, choose=choose: choose("bet", {"pot": view.pot}),
            insure=lambda view, choose=choose: choose("insure", {}),
            rules=rules,
        )
        for ours, theirs in zip(rounds, referee.rounds, strict=True):
            assert {name: getattr(ours, name) for name in theirs} == theirs


@settings(max_examples=40)
@given(ranks=shoes(), rules=every_setting, seed=st.integers(0, 2**32))
def test_nothing_that_is_sent_depends_on_an_unseen_card(ranks, rules, seed):
    """Shuffle the cards that are unseen at some question: every turn so far stays the same."""
    rules, rng = Rules(**asdict(rules) | {"top": "first", "reshuffle": False}), random.Random(seed)
    deck = max(ranks, key=len)
    _, (asked,) = played([deck], rules, [seed])
    candidates = [at for at, (_, view, _) in enumerate(asked) if is_before_a_refill(view, deck)]
    if not candidates:
        return
    question, view, _ = asked[at := rng.choice(candidates)]
    hidden = [*range(len(deck) - view.cards_left, len(deck))]
    hole = [sum(view.discards.values()) + 3] if view.hand and rules.peek else []
    hidden, other = hole + hidden, [*deck]
    for place, card in zip(
        hidden, rng.sample([deck[at] for at in hidden], len(hidden)), strict=True
    ):
        other[place] = card
    if hole and question == "decide" and total([view.up_card, other[hole[0]]]) == 21:
        return  # the peek has told everyone that it is no natural

    _, (again,) = played([other], rules, [seed])
    assert [turn for *_, turn in again[: at + 1]] == [turn for *_, turn in asked[: at + 1]]


def is_before_a_refill(view, deck):
    return sum(view.discards.values()) == sum(len(r.player + r.croupier) for r in view.history)


# The cards, the settings, the answers, and the round's lines between its bet and its result.
ROUNDS = {
    "a natural": ("A 9 K 5", {}, "", "A, K : 21 | 9, 5 : 14", 7.5),
    "a natural at 6:5": ("A 9 K 5", {"natural_pays": "6:5"}, "", "A, K : 21 | 9, 5 : 14", 6),
    "two naturals": ("A K K A", {}, "", "A, K : 21 | K, A : 21", 0),
    "even money": ("A A K 5", {}, "insure", "A, K : 21 | A, 5 : 16", 5),
    "insurance that pays": ("9 A 9 K", {}, "insure", "9, 9 : 18 | A, K : 21", 0),
    "insurance that loses": ("K A K 8", {}, "insure stand", "K, K : 20 | A, 8 : 19", 2.5),
    "the peek": ("5 K 6 A 9", {}, "", "5, 6 : 11 | K, A : 21", -5),
    "no peek": ("5 K 6 9 A", {"peek": False}, "double", "5, 6, 9 : 20 | K, A : 21", -10),
    "a double": ("5 6 6 K 2 K", {}, "double", "5, 6, 2 : 13 | 6, K, K : 26", 10),
    "a bust": ("K 6 6 5 K 9", {}, "hit", "K, 6, K : 26 | 6, 5 : 11", -5),
    "surrender": ("K K 6 2 9", {"surrender": True}, "surrender", "K, 6 : 16 | K, 2 : 12", -2.5),
    "surrender is late": (
        "K K 6 A",
        {"surrender": True, "peek": False},
        "surrender",
        "K, 6 : 16 | K, A : 21",
        -5,
    ),
    "split aces": ("A 9 A K K 2", {}, "split", "A, K : 21 | A, 2 : 13 | 9, K : 19", 0),
    "split tens": (
        "K 9 10 K Q A 9 8",
        {},
        "split split stand stand",
        "K, A : 21 | Q, 9 : 19 | 10, 8 : 18 | 9, K : 19",
        0,
    ),
}


def scripted(deck, answers, **settings):
    insures, *actions = ("insure" in answers, *answers.replace("insure", "").split())
    rules = Rules(preset="casino", penetration=0.01, **settings)
    rounds = play_game(
        deck.split(), lambda _: actions.pop(0), insure=lambda _: insures, rules=rules
    )
    assert not actions
    return rounds


@pytest.mark.parametrize("name", ROUNDS)
def test_a_worked_round(name):
    deck, settings, answers, hands, gain = ROUNDS[name]
    (only,) = rounds = scripted(f"{deck} 7", answers, **settings)
    lines = [line.partition(": ") for line in transcript("me", rounds).splitlines()]
    assert " | ".join(cards for who, _, cards in lines if who in ("Player", "Croupier")) == hands
    assert repr(only.gain) == repr(gain)


def test_the_transcript_shows_each_hand_and_its_actions():
    rounds = scripted("8 A 8 7 3 K 2 9 7", "insure split double hit stand")
    assert transcript("me", rounds, pot=100).splitlines()[1:-1] == [
        *("Bet: 5", "Insurance: 2.5"),
        *("Player: 8, 3, K : 21", "Action: split, double"),
        *("Player: 8, 2, 9 : 19", "Action: split, hit, stand"),
        *("Croupier: A, 7 : 18", "[End round: Player win (1 : 0)]", "Pot: 112.5"),
    ]
    assert "Pot: 100012.5" in transcript("me", rounds)


def test_a_round_is_still_a_tuple_of_four_and_keeps_its_details():
    (doubled,), (hit,) = (scripted("5 9 6 9 K 7", action) for action in ("double", "hit"))
    assert tuple(doubled) == tuple(hit) == (("5", "6", "K"), ("9", "9"), "player", 5)
    assert doubled != hit and pickle.loads(pickle.dumps(doubled)).gain == 10
    assert make_view("55", "6", history=[doubled, hit], rules=CASINO).history == (doubled, hit)


def test_an_action_that_is_not_on_offer_lists_those_that_are():
    with pytest.raises(InputError, match="answered 'split', not 'hit', 'stand' or 'double'"):
        play_game("K9688", lambda view: Action.SPLIT, rules=CASINO)


def test_players_that_choose_from_all_actions_still_only_hit_and_stand():
    assert [*Action] == ["hit", "stand"] and len(Action) == 2
    assert Action("double") is Action["DOUBLE"] is Action.DOUBLE


def test_a_chosen_position_has_its_actions():
    assert make_view("88", "K").actions == ("hit", "stand")
    assert make_view("88", "K", rules=CASINO).actions == ("hit", "stand", "double", "split")
    assert make_view("88", "K", rules=CASINO, pot=7.5).actions == ("hit", "stand")
    view = make_view("88", "K", rules=CASINO, splits=3)
    assert (view.hand, view.splits, view.unseen["8"]) == (("8", "8"), 3, 19)
    assert (view.actions, view.cards_left) == (("hit", "stand", "double"), 305)


def test_the_default_pot_follows_the_largest_bet():
    assert (CASINO.pot, Rules(preset="casino", max_bet=500).pot) == (100_000, 1_000_000)
    assert Rules(preset="casino", pot=1000).pot == Rules(preset="betting").pot == 1000
    largest = Rules(preset="casino", max_bet=10_000_000)
    assert Rules(**asdict(largest)) == largest


@pytest.mark.parametrize(
    ("setting", "value", "expected"),
    [
        ("penetration", 75, "a share above 0 and at most 1"),
        ("penetration", float("nan"), "a share above 0 and at most 1"),
        ("split_hands", True, "a whole number from 1 to 4"),
        ("natural_pays", 1.5, "'3:2', '6:5' or '1:1'"),
    ],
)
def test_a_bad_setting(setting, value, expected):
    with pytest.raises(InputError, match=f"{setting} must be {expected}"):
        Rules(preset="casino", **{setting: value})


def test_a_reshuffle_deals_every_order_equally_often():
    orders = [tuple(RandomPlaces(seed, 4)) for seed in round_seeds(KEY, 0, 4800).tolist()]
    _, counts = np.unique(orders, axis=0, return_counts=True)
    assert len(counts) == 24 and chdtrc(23, ((counts - 200) ** 2 / 200).sum()) > 0.001
