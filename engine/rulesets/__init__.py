"""The rule sets. Each is one `RuleSet` in `registry`, built from the shared parts beside it."""
