"""What changes a position: a turn, and each part of the rulebook that it can call on."""
