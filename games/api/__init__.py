"""The JSON API and its reference. docs/api.md is its manual."""
