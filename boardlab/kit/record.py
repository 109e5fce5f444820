"""What one game keeps beside the engine's plain data."""

from collections.abc import Mapping
from typing import Any

from boardlab.kit.analysis import Analysis


class Record:
    """The rule's states by their texts, and the analysis that holds for them.

    A notebook may change the rule in mid-game. The new rule need not reach the position from its
    start, so from then on the odds are those of a game that starts where this one stands.
    """

    def __init__(self, ruleset: Analysis, states: Mapping[str, Any]) -> None:
        self.ruleset, self.states = ruleset, dict(states)
        self._first_revision = self._revision = ruleset.revision
        self._analysis = ruleset
        #: After a change: the states that are known to follow from the start of `_analysis`.
        self._covered: set[Any] = set()

    @property
    def is_changed(self) -> bool:
        """Whether the rule has been seen to change since the game began."""
        return self.ruleset.revision != self._first_revision

    def analysis_at(self, state: Any) -> Analysis:
        is_stale = self._revision != self.ruleset.revision
        if self.is_changed and (is_stale or state not in self._covered):
            self._revision, self._covered = self.ruleset.revision, {state}
            self._analysis = self.ruleset.starting_at(state)
        return self._analysis

    def note_step(self, before: Any, after: Any) -> None:
        if self._covered and before in self._covered:
            self._covered.add(after)
