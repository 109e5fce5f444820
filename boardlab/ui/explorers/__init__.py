"""The labs: a chain and a house rule to play with."""
