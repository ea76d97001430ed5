"""A club's own site: its name, its members, and the desk from which staff run it."""
