"""The pages of students and visitors."""
