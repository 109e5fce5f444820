"""The board editor: change a board by clicking, and watch its exact chain follow."""

from boardlab.ui.editor.widget import BoardEditor

__all__ = ["BoardEditor"]
