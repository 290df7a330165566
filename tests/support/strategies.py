"""Random inputs for property tests."""

from hypothesis import strategies as st

from support.referee import EVERY_SETTING, RANKS

decks = st.one_of(
    st.permutations(RANKS * 4),
    st.lists(st.sampled_from(RANKS), max_size=12),
    st.lists(st.sampled_from(RANKS), min_size=20, max_size=120),
    st.lists(st.sampled_from(["A", "A", "2", "5", "6", "K"]), min_size=4, max_size=40),
)
settings = st.sampled_from(EVERY_SETTING)
