"""The parts of an exact search of a round that every rule set shares."""
