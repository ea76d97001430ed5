"""The Django project: settings, the server, and the `treehouse` command."""
