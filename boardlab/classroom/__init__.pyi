from boardlab.hosts.jupyter.dashboard import Dashboard as Dashboard
from boardlab.hosts.jupyter.installation import check_installation as check_installation
from boardlab.hosts.jupyter.lesson_editor import edit_lessons as edit_lessons
from boardlab.hosts.jupyter.lessons import explore as explore, lesson as lesson
from boardlab.lesson.marking import mark as mark
from boardlab.lesson.paper.keys import answer_key as answer_key, save_paper as save_paper
from boardlab.ui.printables.sheets import (
    print_sheet as print_sheet,
    save_print_sheet as save_print_sheet,
)
