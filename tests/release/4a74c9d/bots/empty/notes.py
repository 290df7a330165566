"""This folder has no entry point."""
