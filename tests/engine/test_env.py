"""The Gymnasium environments, against `play_game` on the same decks."""

import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from bj_bench.engine import RANKS, InputError, Rules, make_view, observe, play_game, transcript
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.env.vector import BlackjackVectorEnv
from bj_bench.engine.game import open_table
from bj_bench.engine.rulesets.table import Table
from bj_bench.engine.specs import SPECS
from bj_bench.engine.turn import BatchInfo
from bj_bench.engine.view import views
from bj_bench.engine.view_arrays import ViewArrays

# No discards are shuffled back under these, so a game follows from its deck alone.
GAMES = [
    ("workshop", 1, {}),
    ("workshop", 2, {"top": "last", "soft_17": "hit", "out_of_cards": "void"}),
    ("betting", 1, {"cut_card": 20}),
    ("betting", 2, {"cut_card": 20, "pot": 10, "top": "last"}),
    ("betting", 1, {"cut_card": 52}),  # one hand, and so no decision if it is a natural
    ("betting", 1, {"cut_card": 53}),  # no hand at all
    ("casino", 1, {"penetration": 0.3, "peek": False, "pot": 15}),
    ("casino", 1, {"penetration": 0.01}),
    ("casino", 1, {"rounds": 2}),
]
every_rule_set = pytest.mark.parametrize("preset", SPECS)
every_game = pytest.mark.parametrize(("preset", "packs", "settings"), GAMES)


def name_of(preset):
    return f"bj_bench.engine.env:Bj{preset.title()}-v0"


def policy(seen):
    """It depends on each part of an observation."""
    return (seen[..., 0] < 12 + seen[..., 1:].sum(axis=-1) % 5).astype(int)


def expected(deck, rules):
    """The observations of a game, up to the zeros that end it, and its score."""
    seen = []

    def decide(view):
        seen.append(observe(view).tolist())
        return policy(observe(view))

    rounds = play_game([RANKS[card] for card in deck], decide, rules=rules)
    score = sum(each.gain if rules.betting else each.winner == "player" for each in rounds)
    return [*(seen or [[0] * 17]), [0] * 17], score


@every_rule_set
def test_gymnasiums_checker_has_no_complaint(preset):
    check_env(gymnasium.make(name_of(preset)).unwrapped)


@every_game
def test_an_episode_is_a_game_and_its_rewards_are_its_score(preset, packs, settings):
    env, rules = (
        gymnasium.make(name_of(preset), packs=packs, **settings),
        Rules(preset=preset, **settings),
    )
    for seed in range(60):
        seen, score, over = [env.reset(seed=seed)[0]], 0, False
        while not over:
            observation, reward, over, truncated, _ = env.step(policy(seen[-1]))
            assert observation in env.observation_space and not truncated
            seen, score = [*seen, observation], score + reward
        deck = env.unwrapped._game._deck[:: 1 if rules.top == "first" else -1]
        assert Counter(deck) == dict.fromkeys(range(13), 4 * packs)
        assert (np.array(seen).tolist(), score) == expected(deck, rules)


@every_game
def test_so_is_each_episode_of_the_vector_environment(preset, packs, settings, monkeypatch):
    envs = gymnasium.make_vec(name_of(preset), 8, packs=packs, **settings)
    assert isinstance(envs, BlackjackVectorEnv)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    dealt, replace_decks = {}, Table.replace_decks

    def spy(table, games, decks):
        dealt.update(zip(games.tolist(), decks.cards.tolist(), strict=True))
        replace_decks(table, games, decks)

    monkeypatch.setattr(Table, "replace_decks", spy)
    observations, _ = envs.reset(seed=1)
    seen, scores = [[row] for row in observations.tolist()], np.zeros(8)
    decks, restarting = set(), np.zeros(8, bool)
    while len(decks) < 60:
        observations, rewards, ended, truncated, _ = envs.step(policy(observations))
        assert observations in envs.observation_space and not truncated.any()
        assert not (rewards[restarting].any() or ended[restarting].any())
        scores, restarting = scores + rewards, ended
        for game, row in enumerate(observations.tolist()):
            seen[game].append(row)
            if ended[game]:
                rules = Rules(preset=preset, **settings)
                assert (seen[game], scores[game]) == expected(dealt[game], rules)
                assert tuple(dealt[game]) not in decks
                decks.add(tuple(dealt[game]))
                seen[game], scores[game] = [], 0


def masked_policy(seen, mask):
    """It splits whenever it may, and otherwise names any action, on offer or not."""
    return np.where(mask[..., 3], 3, seen.sum(axis=-1) // 2 % 5).astype(int)


def test_masks_are_the_actions_on_offer_and_any_other_action_stands(monkeypatch):
    settings = {"surrender": True, "resplit_aces": True, "penetration": 0.5}
    rules, names = (
        Rules(preset="casino", **settings),
        ["stand", "hit", "double", "split", "surrender"],
    )
    env = gymnasium.make(name_of("casino"), **settings)
    envs = gymnasium.make_vec(name_of("casino"), 1, **settings)
    replace_decks, taken = Table.replace_decks, set()

    def decide(view):
        masks.append([int(name in view.actions) for name in names])
        action = names[masked_policy(observe(view), np.array(masks[-1]))]
        taken.add((action, action in view.actions))
        return action if action in view.actions else "stand"

    def same_deck(table, games, decks):
        replace_decks(table, games, Decks.from_rows([env.unwrapped._game._deck]))

    monkeypatch.setattr(Table, "replace_decks", same_deck)
    for seed in range(3):
        masks, starts = [], [each.reset(seed=seed) for each in (env, envs)]
        deck = [RANKS[card] for card in env.unwrapped._game._deck]
        gain = sum(each.gain for each in play_game(deck, decide, rules=rules))
        assert len(deck) == 6 * 52
        for each, (seen, info) in zip((env, envs), starts, strict=True):
            score = 0
            for mask in masks:
                assert info["action_mask"].dtype == np.int8
                assert info["action_mask"].ravel().tolist() == mask
                assert (each.unwrapped.action_masks() == mask).all()
                seen, reward, ended, _, info = each.step(masked_policy(seen, info["action_mask"]))
                score += reward
            assert ended and score == gain
            assert info["action_mask"].ravel().tolist() == [1, 0, 0, 0, 0]
    assert taken >= {*((name, True) for name in names), ("double", False), ("split", False)}


@pytest.mark.parametrize(
    ("preset", "settings", "options"),
    [
        ("casino", {"pot": 60, "surrender": True, "penetration": 0.5}, {"insurance": True}),
        ("casino", {"pot": 60, "penetration": 0.5}, {"bets": [5, 20, 50], "insurance": True}),
        ("casino", {"pot": 60, "max_bet": 15, "penetration": 0.5}, {"bets": True}),
        ("betting", {"pot": 60, "cut_card": 20}, {"bets": (5, 20, 50)}),
    ],
)
def test_an_agent_bets_and_insures_as_a_player_does(preset, settings, options, monkeypatch):
    rules, replace_decks = Rules(preset=preset, **settings), Table.replace_decks
    env = gymnasium.make(name_of(preset), packs=2, **settings, **options)
    envs = gymnasium.make_vec(name_of(preset), 1, packs=2, **settings, **options)
    bets = [5, 10, 15] if options.get("bets") is True else [*options.get("bets", [])]
    answers = [False, True] * options.get("insurance", False)
    moves = ["stand", "hit", "double", "split", "surrender"][: len(rules.spec.actions)]
    meanings, taken = [*moves, *answers, *bets], Counter()
    assert env.action_space.n == envs.single_action_space.n == len(meanings)

    def asked(on_offer, default):
        """Name any action. One that is not on offer has the effect of `default`."""

        def answer(view):
            if not any(mask := [each in on_offer(view) for each in meanings]):
                return default
            action = rng.choice(len(mask), p=np.add(mask, 0.1) / np.add(mask, 0.1).sum())
            steps.append((observe(view).tolist(), mask, action))
            taken[meanings[action] if mask[action] else f"not on offer, so {default}"] += 1
            return meanings[action] if mask[action] else default

        return answer

    def same_deck(table, games, decks):
        replace_decks(table, games, Decks.from_rows([env.unwrapped._game._deck]))

    monkeypatch.setattr(Table, "replace_decks", same_deck)
    for seed in range(12):
        rng, steps = np.random.default_rng(seed), []
        starts = [each.reset(seed=seed) for each in (env, envs)]
        rounds = play_game(
            [RANKS[card] for card in env.unwrapped._game._deck],
            asked(lambda view: view.actions, "stand"),
            bet=asked(lambda view: [bet for bet in bets if bet <= view.pot], 5),
            insure=asked(lambda view: answers, False),
            rules=rules,
        )
        for each, (seen, info) in zip((env, envs), starts, strict=True):
            score = 0
            for observation, mask, action in steps:
                assert seen in each.observation_space and seen.ravel().tolist() == observation
                assert info["action_mask"].ravel().tolist() == mask
                seen, reward, ended, _, info = each.step(action if each is env else [action])
                score += reward
            assert ended and score == sum(played.gain for played in rounds)
    assert {*answers, *bets, *["not on offer, so 5"] * bool(bets)} <= {*taken}


def test_the_vector_environment_samples_evenly_from_its_masks():
    envs = gymnasium.make_vec(name_of("casino"), 3000, packs=1, bets=[5, 10, 50], insurance=True)
    envs.action_space.seed(1)
    _, info = envs.reset(seed=1)
    first_bets = Counter(envs.action_space.sample(info["action_mask"]).tolist())
    assert first_bets == pytest.approx({7: 1000, 8: 1000, 9: 1000}, abs=100)
    for _ in range(5):
        actions = envs.action_space.sample(info["action_mask"])
        assert actions in envs.action_space and envs.action_masks()[range(3000), actions].all()
        info = envs.step(actions)[-1]
    as_gymnasium_has_it = envs.action_space.sample(tuple(info["action_mask"]))
    assert envs.action_masks()[range(3000), as_gymnasium_has_it].all()
    with pytest.raises(InputError, match=r"the shape \(3000, 10\)"):
        envs.action_space.sample(info["action_mask"][0])


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("workshop", {}),
        ("betting", {"bets": True}),
        ("betting", {"reshuffle": True}),
        ("casino", {"penetration": 1, "bets": True, "insurance": True}),
        ("casino", {"reshuffle": True}),
    ],
)
def test_a_copy_made_in_mid_game_plays_on_alike_and_apart(make, preset, settings):
    def played(env, steps):
        outcomes, info = [], {}
        for _ in range(steps):
            *outcome, info = env.step(env.action_space.sample(info.get("action_mask")))
            outcomes.append([np.ravel(each).tolist() for each in outcome])
            if outcome[2] is True:
                _, info = env.reset()
        return outcomes

    env = make(name_of(preset), packs=1, **settings)
    env.reset(seed=1)
    env.action_space.seed(1)
    played(env, 3)
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    assert played(env, 60) == played(copies[0], 60) == played(copies[1], 60)


def test_each_new_deck_is_reshuffled_in_its_own_way():
    rules, cards = Rules(preset="betting", reshuffle=True), np.arange(52, dtype=np.uint8) % 13
    both, one = (open_table(Decks(np.tile(cards, (n, 1)), b"key"), rules) for n in (2, 1))
    one.replace_decks(np.arange(1), Decks(cards[np.newaxis], first=1))
    for table in (both, one):
        waiting = table.begin(np.arange(len(table.over)))
        while waiting.size:
            waiting = table.act(waiting, np.where(table.waits_for_bet(waiting), 5, 1))
    assert both.log(0) != both.log(1) == one.log(0)


@pytest.mark.long
def test_the_cautious_player_earns_its_exact_score():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(name_of("workshop"), 2000))
    (seen, _), scores = envs.reset(seed=1), [[] for _ in range(2000)]
    while min(map(len, scores)) < 50:
        seen, _, ended, _, info = envs.step(seen[:, 0] < 12)
        for game in np.flatnonzero(ended):
            scores[game].append(info["episode"]["r"][game])
    first = np.array([each[:50] for each in scores])
    assert abs(first.mean() - 4.27583) < 3 * first.std() / np.sqrt(first.size)


@pytest.mark.parametrize("settings", [{}, {"reshuffle": True}])
def test_a_seed_repeats_a_vector_environment(settings):
    envs = gymnasium.make_vec(name_of("betting"), 4, **settings)

    def played(seed):
        envs.reset(seed=seed)
        return [envs.step([1, 0, 1, 0])[0].tolist() for _ in range(40)]

    assert played(1) == played(1) != played(2)


def test_a_mask_resets_only_some_games():
    envs = gymnasium.make_vec(name_of("workshop"), 2)
    envs.reset(seed=1)
    before = [envs.step([0, 0])[0] for _ in range(5)][-1]
    after, _ = envs.reset(options={"reset_mask": np.array([True, False])})
    assert after[0, 3] > before[0, 3] and (after[1] == before[1]).all()


def test_a_game_renders_as_its_transcript():
    env = gymnasium.make(name_of("workshop"), render_mode="ansi")
    env.reset(seed=1)
    while not env.step(0)[2]:
        pass
    rounds = play_game([RANKS[card] for card in env.unwrapped._game._deck], lambda view: "stand")
    assert env.render() == transcript("agent", rounds)


def test_an_observation_is_the_same_from_every_kind_of_view():
    one = observe(make_view(["A", "6"], "A"))
    assert (one.dtype, one.tolist()) == (np.float32, [17, 11, 1, 48, 2, 4, 4, 4, 4, 3, *[4] * 7])

    decks = Decks.from_rows([bytes([0, 9, 5, 3, 2]), bytes([12, 0, 4, 4, 7, 7])])
    table, batch = open_table(decks, Rules()), BatchInfo(Rules(), decks.contents(), b"")
    turn = table.turn(table.begin(np.arange(2)))
    rows = [observe(view).tolist() for view in views(batch, turn)]
    assert observe(ViewArrays(batch, turn)).tolist() == observe(views(batch, turn)).tolist() == rows
    assert observe(ViewArrays(batch, turn)).dtype == np.float32


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"packs": 0}, "packs must be a whole number from 1 to 192"),
        ({"packs": "2"}, "packs must be"),
        ({"natural": True}, "takes top, soft_17, out_of_cards and packs, not natural"),
        ({"pot": 50}, "not pot"),
        ({"bets": True}, "not bets"),
        ({"soft_17": "draw"}, "soft_17 must be 'stand' or 'hit'"),
    ],
)
def test_a_wrong_argument_is_explained(make, arguments, message):
    with pytest.raises(InputError, match=message):
        make(name_of("workshop"), **arguments)


@pytest.mark.parametrize(
    ("preset", "arguments", "message"),
    [
        ("betting", {"insurance": True}, "packs and bets, not insurance"),
        ("casino", {"insurance": "no"}, "insurance must be True or False"),
        ("casino", {"bets": 10}, "bets must be True, or a list of amounts"),
        ("casino", {"bets": [5, 7]}, "bets has 7, which is not a multiple of 5"),
        ("casino", {"bets": [5, 55]}, "bets has 55, which is more than max_bet"),
        ("casino", {"bets": []}, "bets must rise from 5"),
        ("casino", {"bets": [10, 20]}, "bets must rise from 5"),
        ("casino", {"bets": [5, 20, 10]}, "bets must rise from 5"),
        ("casino", {"bets": True, "max_bet": 5000}, "more than 100 amounts"),
    ],
)
def test_so_are_wrong_bets_and_insurance(preset, arguments, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(name_of(preset), **arguments)


def test_a_wrong_action_is_explained():
    env, envs = (
        gymnasium.make(name_of("workshop")).unwrapped,
        gymnasium.make_vec(name_of("workshop"), 2),
    )
    for each, right in ((env, 0), (envs, [0, 0])):
        with pytest.raises(ResetNeeded):
            each.step(right)
        each.reset()
    for wrong in (2, -1, 0.5, "hit", None):
        for each, action in ((env, wrong), (envs, [wrong, wrong])):
            with pytest.raises(InputError, match=r"the actions are 0 \(stand\) and 1 \(hit\)"):
                each.step(action)
    with pytest.raises(InputError, match=r"must have the shape \(2,\)"):
        envs.step([0])
