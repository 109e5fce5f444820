"""Check what a user gives as a matrix, a file, weights or a rule, and make a model of it."""
