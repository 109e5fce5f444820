"""The labs: a chain, a lottery and a house rule to play with."""
