"""Finding each other: who is here, following, challenges, and how two players have done against each other."""
