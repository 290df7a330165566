"""Worker processes, and the one place that their logs reach."""
