"""Checking another program's transcript against the rules and the format."""
