"""The config file: reading its YAML, checking its keys, and finding what it names."""
