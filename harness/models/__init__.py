"""Playing language models. They are asked from the main process, whatever runs the other jobs."""
