"""What a school shares: teachers, classes, lessons and tables. Each change is stored first."""
