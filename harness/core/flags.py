"""What a run can note about a player, beside its score."""

DISQUALIFIED = "disqualified"
IDENTICAL = "identical"  # another player made the very same decisions
PEEKING = "peeking"  # its luck is beyond chance
UNFAIR_DECKS = "unfair_decks"  # its luck is beyond chance, but the decks are to blame
PLAYS_AS_CUSTOM = "plays_as_custom"
GLOBAL_STATE = "global_state"  # it mixes up games that are played together
IRREPRODUCIBLE = "irreproducible"  # it plays the same cards differently each time
