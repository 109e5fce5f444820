"""The rules of First Flat that the rules lab offers."""

from boardlab.ui.explorers.knobs import Knobs

KNOBS = Knobs(
    {
        "start_cash": int,
        "start_jackpot": int,
        "dice": ((6,), (4,), (8,), (6, 6)),
        "plane_dice": ((6, 6), (4, 4), (6, 6, 6)),
        "salary_factor": (1, 2, 3, 5, 10),
        "interest_percent": (0, 5, 10, 20),
        "tickets_per_move": (0, 1, 2, 3),
        "start_work": (0, 2, 5),
        "start_study": (0, 2, 5),
    },
    habit="arrows",
    habits=("always", "never"),
)
