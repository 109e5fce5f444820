"""A student at work on a lesson: the session, and a screen for each step."""
