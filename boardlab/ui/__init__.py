"""Screens: what people see and press, drawn as trees of elements. They know no host."""
