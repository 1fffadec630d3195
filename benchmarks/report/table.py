"""A table of figures, as text and as JSON."""
import math
import statistics
from dataclasses import dataclass, field


def is_known(value):
    return not (isinstance(value, float) and math.isnan(value))


def geometric_mean(values):
    known = [value for value in values if is_known(value)]
    return statistics.geometric_mean(known) if known else math.nan


def as_text(value):
    if isinstance(value, str):
        return value
    if not is_known(value):
        return "-"
    decimals = 0 if isinstance(value, int) or value >= 100 else 1 if value >= 10 else 2
    return f"{value:,.{decimals}f}"


@dataclass
class Table:
    """The first cell of a row names it. A figure that could not be taken is NaN."""
    title: str
    columns: list
    rows: list
    notes: list = field(default_factory=list)
    summary: list = None  # Rows to print in place of the others.

    def text(self):
        lines = [self.columns] + [[as_text(cell) for cell in row] for row in self.summary or self.rows]
        widths = [max(map(len, column)) for column in zip(*lines)]
        aligned = ["  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
                   for name, *cells in lines]
        return "\n".join([f"## {self.title}", *(aligned if self.rows else []), *self.notes, ""])

    def json(self):
        rows = [{column: cell if is_known(cell) else None for column, cell in zip(self.columns, row)}
                for row in self.rows]
        return {"title": self.title, "rows": rows, "notes": self.notes}
