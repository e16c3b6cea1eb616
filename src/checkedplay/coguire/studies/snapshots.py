"""A view as plain data, which a book can store, and draw again without the engine."""

from typing import Any, NamedTuple

import numpy as np

from checkedplay.coguire.rules.state import TABLE
from checkedplay.coguire.rules.view import View


class Snapshot(NamedTuple):
    """What one seat could see."""

    table: dict[str, Any]
    tiles: list[int]
    luck: int

    @classmethod
    def of(cls, view: View) -> "Snapshot":
        """Write a view down."""
        table = np.asarray(view.table)
        fields = {name: table[name].tolist() for name in TABLE.names or ()}
        return cls(fields, view.tiles.tolist(), view.luck)

    def view(self) -> View:
        """Set it up again."""
        tables = np.zeros(1, TABLE)
        for name, value in self.table.items():
            tables[name] = value
        return View(tables[0], np.array(self.tiles), self.luck)
