from boardlab.widgets.dashboard import Dashboard as Dashboard
from boardlab.widgets.installation import check_installation as check_installation
from boardlab.widgets.lessons import explore as explore, lesson as lesson

from .authoring.keys import answer_key as answer_key
from .printables.sheets import print_sheet as print_sheet, save_print_sheet as save_print_sheet
