"""The lesson editor: a screen on which a teacher writes a lesson file with no code."""
