"""Events that any player can host: the same secret deals for everyone, in a set time."""
