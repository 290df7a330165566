"""The public functions, in a file named after the command that calls each."""
