"""The betting game, played from a menu by a person."""
