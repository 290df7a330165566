"""A run's seed, and the one-way keys that come from it."""

import hmac
import secrets

# 20 random hex digits hold 80 bits. Anything shorter may fall to a search.
_SAFE_LENGTH = 20


def secret_seed() -> str:
    """Make a fresh 128-bit seed."""
    return secrets.token_hex(16)


def is_guessable(seed: str) -> bool:
    """Tell whether a seed is so short that a player could find it by trying every seed."""
    return len(seed) < _SAFE_LENGTH


def deck_key(seed: str) -> bytes:
    return _derive(seed, "decks")


def reshuffle_key(seed: str) -> bytes:
    """Derive the key that shuffles cards again in the middle of a game."""
    return _derive(seed, "reshuffles")


def player_key(seed: str, name: str) -> bytes:
    """Derive the key of one player's random numbers, which reveals no seed or other key."""
    return _derive(seed, f"player:{name}")


def throwaway_seed(seed: str) -> str:
    """Derive the seed of the decks that do not count, which does not reveal the run's seed."""
    return _derive(seed, "throwaway").hex()


def _derive(seed: str, purpose: str) -> bytes:
    key, message = (text.encode(errors="backslashreplace") for text in (seed, purpose))
    return hmac.digest(key, message, "sha256")
