"""Plain records and small helpers that every higher layer may use."""
