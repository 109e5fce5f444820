"""What students send in: codes, tallies of real dice, and a class's results pooled."""
