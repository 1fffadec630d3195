"""Draws the main figures as SVG bars."""
from xml.sax.saxutils import escape

from .table import as_text, is_known

WIDTH, LABEL_WIDTH, BAR_WIDTH, LINE = 720, 170, 480, 24
OWN_COLOUR, OTHER_COLOUR = "#1f6fb2", "#a3adb8"
OWN_WORK = ("Heddle", "walk", "scan", "rebuild")


def panels(sections):
    """Yields a title, and a label and a figure for each bar."""
    for table in sections.get("check", []):
        for name, _, *speeds in table.rows[-1:]:
            yield (f"Checking WGSL, MB/s, {name} shaders (more is better)",
                   zip(("Heddle", "naga", "Dawn"), speeds))
    for table in sections.get("traversal", [])[:1]:
        rows = [row for row in table.rows if not row[0].startswith("four")]
        for column in (1, 2):
            yield (f"Traversing {table.columns[column]}, ns for each node (less is better)",
                   [(row[0], row[column]) for row in rows])


def draw(sections):
    shapes = []
    y = 0
    for title, figures in panels(sections):
        bars = [(label, value) for label, value in figures if is_known(value)]
        y += LINE + 10
        shapes.append(f'<text x="12" y="{y}" font-weight="bold">{escape(title)}</text>')
        for label, value in bars:
            y += LINE
            length = round(BAR_WIDTH * value / max(value for _, value in bars))
            colour = OWN_COLOUR if label.startswith(OWN_WORK) else OTHER_COLOUR
            shapes += [
                f'<text x="{LABEL_WIDTH - 8}" y="{y}" text-anchor="end">{escape(label)}</text>',
                f'<rect x="{LABEL_WIDTH}" y="{y - 14}" width="{length}" height="18" fill="{colour}"/>',
                f'<text x="{LABEL_WIDTH + length + 6}" y="{y}">{as_text(value)}</text>']
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + LINE}" '
        'font-family="sans-serif" font-size="14" fill="#1b1f24">',
        '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])
