"""Profiles the columns of a CSV file."""

import csv
import json
import re
import sys

# Narrowest first: the name, the form of a cell, and how to compare cells.
TYPES = [
    ("integer", r"-?(0|[1-9]\d*)", int),
    ("number", r"-?(0|[1-9]\d*)(\.\d+)?", float),
    ("date", r"\d{4}-\d\d-\d\d", str),
]


def profile_column(name, cells):
    filled = [cell for cell in cells if cell]
    column = {"name": name, "type": "text", "blanks": len(cells) - len(filled), "distinct": len(set(filled))}
    for kind, form, convert in TYPES:
        if filled and all(re.fullmatch(form, cell) for cell in filled):
            values = [convert(cell) for cell in filled]
            return {**column, "type": kind, "min": min(values), "max": max(values)}
    return column


def profile(header, rows):
    def cells_at(index):
        return [row[index].strip() if index < len(row) else "" for row in rows]

    return {
        "rows": len(rows),
        "duplicate_rows": len(rows) - len(set(map(tuple, rows))),
        "ragged_rows": sum(len(row) != len(header) for row in rows),
        "columns": [profile_column(name, cells_at(index)) for index, name in enumerate(header)],
    }


def failure(code, message):
    return {"success": False, "error": {"code": code, "message": message, "retryable": False}}


def run(path, delimiter=","):
    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.reader(file, delimiter=delimiter) if row]
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        return failure("UNREADABLE", str(error))
    if not rows:
        return failure("EMPTY", f"{path} has no header row.")
    return {"success": True, "data": profile(rows[0], rows[1:]), "meta": {"delimiter": delimiter}}


if __name__ == "__main__":
    print(json.dumps(run(**json.loads(sys.argv[1]))))
