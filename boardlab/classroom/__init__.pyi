from .authoring.keys import answer_key as answer_key
from .dashboard.screen import Dashboard as Dashboard
from .explorations.notebook import explore as explore
from .installation import check_installation as check_installation
from .page.lesson import lesson as lesson
from .printables.sheets import print_sheet as print_sheet, save_print_sheet as save_print_sheet
