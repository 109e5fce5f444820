"""How large a class may grow. The manual's page of limits lists these."""

STUDENTS_OF_A_CLASS = 120
#: Of a game at a shared table, which is stored whole after every move.
ROUNDS = 300
#: Of a shared table's playing time.
MINUTES = 600

CLASSES_OF_THE_OWNER = 500
CLASSES_OF_A_TEACHER = 50
CLASS_NAME_LETTERS = 40
REMARK_LETTERS = 1_000
#: Handed in by one student. A file that is handed in again counts once.
FILES_OF_A_LESSON = 3

#: A backup as it is uploaded, and unpacked.
BACKUP_BYTES = 100_000_000
UNPACKED_BACKUP_BYTES = 300_000_000
