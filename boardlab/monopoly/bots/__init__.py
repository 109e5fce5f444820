"""The players that are programs. They read a view, and the rules know nothing of them."""
