from collections.abc import Sequence

from cogs.runtime.reply import Control
from solver.common.errors import Refusal


class Question(Refusal):
    def __init__(self, text: str, controls: Sequence[Control]) -> None:
        super().__init__(text)
        self.controls = controls
