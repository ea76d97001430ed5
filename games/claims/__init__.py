"""Getting back in: a strange browser asks for a guest's place, and a friend answers."""
