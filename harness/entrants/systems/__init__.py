"""A counting system's YAML file."""
