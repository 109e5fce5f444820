"""A class as one object: its roll, plan, work, results and tables. Every host shares it."""
