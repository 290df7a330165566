"""A run's folder: writing it, and opening it again."""
