"""A program that plays in a room, over its public routes and socket alone."""
