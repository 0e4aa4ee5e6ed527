"""Something for everybody: after every game, each who played chooses a thing to wear or place."""
