"""How much the server takes on. docs/limits.md lists these."""

MESSAGE_BYTES = 64_000
UPLOAD_BYTES = 1_000_000
#: A page that keeps above this rate, or this share of the server's time, has to wait.
MESSAGES_A_SECOND = 20
SHARE_OF_TIME = 0.2
#: All teachers' pages and projectors together follow their classes in this share of the time.
SHARE_OF_OVERVIEWS = 0.12
#: What may wait for a page that does not read, before it is dropped.
UNSENT_BYTES = 8_000_000

#: A connection that is no page's socket is closed after so long with no request.
IDLE_SECONDS = 10
#: A page waits so long for its tab to come back. Classes with no page are unloaded at this pace.
ABSENT_PAGE_SECONDS, TIDYING_SECONDS = 300, 60
PAGES = 2_000
PAGES_OF_A_BROWSER = 12

#: Wrong codes that one address may try at once, and the wait after each further one.
FREE_GUESSES = 40
SECONDS_A_GUESS = 0.5

JOBS = 200
#: The rules lab has four out at once.
JOBS_OF_A_PAGE = 6
#: A job is stopped after so long, or when its worker holds so much memory.
JOB_SECONDS = 60
JOB_BYTES = 750_000_000

TEACHERS = 300
#: One browser may enrol so many in one class, by signing out in between.
NEW_STUDENTS_AN_HOUR = 3
FRIENDS_TABLES = 200
FRIENDS_TABLES_OF_A_BROWSER = 3

#: What one visitor or student may keep of their own games and boards.
KEPT_BYTES_OF_A_VISITOR = 5_000_000
#: Once the database holds so many bytes, they can keep nothing new.
ROOM_FOR_VISITORS = 1_000_000_000
#: The owner is offered to delete the work and tables that visitors have left for so long.
VISITORS_DAYS = 30
