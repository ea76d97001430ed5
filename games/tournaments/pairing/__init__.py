"""Who meets whom. Pure Python: entrants are numbers, and nothing here reads the database."""
