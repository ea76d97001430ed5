"""What the `treehouse` command runs: the start-up, its processes, and the ASGI front."""
