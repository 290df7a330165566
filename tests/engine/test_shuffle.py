import hashlib
import hmac

import numpy as np
import pytest
from scipy import stats

from bj_bench.engine.decks.seeds import deck_key, is_guessable, player_key, secret_seed
from bj_bench.engine.decks.shuffle import shuffled_decks


@pytest.mark.parametrize("packs", [1, 6])
def test_decks_are_whole_packs(packs):
    cards = shuffled_decks("seed", range(70), packs).cards
    assert (np.sort(cards) == np.repeat(np.arange(13), 4 * packs)).all()


def test_a_deck_does_not_depend_on_its_batch():
    together = shuffled_decks("seed", range(200)).cards
    for indexes in (range(1), range(63, 65), range(64, 128), range(100, 200)):
        assert (shuffled_decks("seed", indexes).cards == together[indexes]).all()


def test_the_shuffle_is_the_documented_one():
    key = hmac.digest(b"seed", b"decks", "sha256")
    stream = hashlib.shake_128(key + b":52:1").digest(64 * 52 * 4)[3 * 52 * 4 :]
    cards = list(range(13)) * 4
    for last in range(51, 0, -1):
        other = int.from_bytes(stream[4 * last : 4 * last + 4], "little") % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    assert shuffled_decks("seed", range(67, 68)).cards[0].tolist() == cards


def test_every_rank_is_as_likely_in_every_place():
    cards = shuffled_decks("seed", range(50_000)).cards
    p_values = [stats.chisquare(np.bincount(place)).pvalue for place in cards.T]
    assert min(p_values) > 0.001 / len(p_values)


def test_each_purpose_has_its_own_key():
    keys = [deck_key("a"), deck_key("b"), player_key("a", "decks"), player_key("a", "other")]
    assert len(set(keys)) == len(keys)


def test_secret_seeds():
    assert secret_seed() != secret_seed()
    assert not is_guessable(secret_seed())
    assert is_guessable("20261225")
