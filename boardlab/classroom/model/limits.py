"""How large a class may grow. The manual's page of limits lists these."""

STUDENTS_OF_A_CLASS = 120
#: Of a game at a shared table, which is stored whole after every move.
ROUNDS = 300
#: Of a shared table's playing time.
MINUTES = 600
