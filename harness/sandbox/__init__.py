"""The worker's side of a sandbox: starting, timing and ending a confined process."""
