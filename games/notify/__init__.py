"""Mail and web push. docs/players.md describes what is sent, and when."""
