"""The tables that hold classes. Entry n takes a part from version n to n + 1, and never changes."""

CLASSES = (
    """
    CREATE TABLE classes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX classes_by_owner ON classes (owner);
    CREATE TABLE class_results (
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        code TEXT NOT NULL,
        added REAL NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        UNIQUE (class, code)
    );
    CREATE TABLE class_files (
        path TEXT PRIMARY KEY,
        digest TEXT NOT NULL,
        class INTEGER REFERENCES classes ON DELETE SET NULL
    )
    """,
)

SERVER = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value);
    CREATE TABLE teachers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
    CREATE TABLE live_classes (
        id INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
        code TEXT NOT NULL UNIQUE, plan BLOB NOT NULL);
    CREATE TABLE students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES live_classes ON DELETE CASCADE, record BLOB NOT NULL);
    CREATE INDEX students_by_class ON students (class);
    CREATE TABLE game_tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER REFERENCES live_classes ON DELETE CASCADE, code TEXT UNIQUE,
        seating BLOB NOT NULL, modified REAL NOT NULL, save BLOB);
    CREATE INDEX tables_by_class ON game_tables (class);
    CREATE TABLE browsers (
        id TEXT PRIMARY KEY, teacher INTEGER REFERENCES teachers ON DELETE SET NULL,
        student INTEGER REFERENCES students ON DELETE SET NULL)
    """,
    # Version 1 kept a teacher signed in for a year, unasked. Those sessions end here.
    "ALTER TABLE browsers ADD teacher_until REAL NOT NULL DEFAULT 0",
)

#: A browser stays a student of each class that it has joined. `browsers` has the one in front.
DEVICES = (
    """
    CREATE TABLE devices (
        browser TEXT NOT NULL, student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        PRIMARY KEY (browser, student));
    CREATE INDEX devices_by_student ON devices (student);
    INSERT INTO devices SELECT id, student FROM browsers WHERE student IS NOT NULL
    """,
)
