"""The rules of Monopoly that the rules lab offers."""

from boardlab.ui.explorers.knobs import Knobs

KNOBS = Knobs(
    {
        "free_parking_pot": bool,
        "double_salary_on_start": bool,
        "auctions": bool,
        "extra_roll_on_double": bool,
        "roll_again_after_jail": bool,
        "fine_ends_turn": bool,
        "salary": int,
        "starting_cash": int,
        "fine": int,
        "dice": ((6, 6), (6,), (6, 6, 6), (4, 4), (8, 8), (12,)),
        "doubles_limit": (1, 2, 3, 4, None),
        "jail_turns": (1, 2, 3, 5, 10),
        "variant": ("standard", "short"),
    },
    habit="jail",
    habits=("pay", "stay"),
    jail_row=True,
)
