"""Where a feature declares its background jobs, its personal data, and its rows about players."""
