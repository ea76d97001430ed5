"""Mail and web push. docs/notices.md describes what is sent, and when."""
