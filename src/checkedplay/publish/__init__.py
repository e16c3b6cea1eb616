"""The checker, which knows no game. Each folder is a step on the way from a notebook to a page.

A notebook calls ``record`` and ``store``. ``book`` reads and writes what is published, ``run``
executes the notebooks, ``check`` compares the two, ``site`` renders the pages, and ``commands``
joins the steps.

Only the first two are imported here, so that a change to the rest reruns no notebook.
"""

from checkedplay.publish.record.recorder import Record, show_source
from checkedplay.publish.record.tables import Table
from checkedplay.publish.store.steps import store_batches, stored

__all__ = ["Record", "Table", "show_source", "store_batches", "stored"]
