"""Ways to damage a stored file: as a disk or a download does, and as an editor does, with sound checksums."""

import io
import json
import math
import sqlite3
import zlib
from contextlib import closing
from copy import deepcopy
from functools import reduce
from operator import getitem

import numpy as np

from sim.base.database import APPLICATION_IDS
from sim.lab import results_db

ODD_VALUES = (None, True, -1, 0, 1, 2.5, 2**31, 2**63, 10**400, 1e300, math.nan, math.inf, "", "wool", [], [[]], {})
OFTEN_EDITED = ("header", "sheep", "clock", "player", "stances")


def pick(random, options):
    options = list(options)
    return options[random.integers(len(options))]


def by_accident(random, content):
    """Cut it short, flip a bit, or blank, drop or repeat a stretch. Blank space is passed over."""
    start = int(random.choice(np.flatnonzero(np.frombuffer(content, np.uint8))))
    before, rest, length = content[:start], content[start:], int(random.choice([1, 4, 512]))
    flipped = bytes([rest[0] ^ 1 << random.integers(8)]) + rest[1:]
    blanked = bytes(len(rest[:length])) + rest[length:]
    return before + pick(random, [b"", flipped, flipped, flipped, blanked, rest[length:], rest[:length] + rest])


def places_in(value, way=()):
    """The keys that lead to each part of what JSON holds. A long list counts as no more than its ends."""
    yield way
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else sorted({0, len(value) - 1}):
            yield from places_in(value[key], (*way, key))


def edited_value(random, value, words=()):
    """Replace, or leave out, one part of what JSON holds. `words` are further values to put there."""
    holder = [deepcopy(value)]
    *way, key = pick(random, [*places_in(value, (0,))])
    parent = reduce(getitem, way, holder)
    old = parent[key]
    if way and random.integers(12) == 0:
        del parent[key]
    elif words and random.integers(2 if isinstance(old, str) else 8) == 0:
        parent[key] = pick(random, words)
    else:
        near = [0, old + 1, old - 1, old * 2] * 3 if isinstance(old, int | float) else []
        parent[key] = pick(random, [*ODD_VALUES, *near, *([old * 2] * 4 if isinstance(old, list) else [])])
    return holder[0]


def edited_json(random, text):
    return json.dumps(edited_value(random, json.loads(text)))


def edited_array(random, array):
    """Change its form or, more often, some of its numbers, most of them to ones that a range check might allow."""
    column = pick(random, array.dtype.names or [...])
    if not array.size or array[column].dtype.kind not in "biuf" or random.integers(5) == 0:
        forms = [array[:0], array[1:], array[None], array[..., :-1], array[::-1], np.concatenate([array, array])]
        return pick(
            random, [*forms, array.astype(array.dtype.newbyteorder()), np.array(["wool"]), np.zeros(len(array))]
        )
    array = array.copy()
    numbers = array[column]
    place = pick(random, [..., tuple(random.integers(numbers.shape))])
    near = numbers.flat[0].item() + random.integers(-2, 3).item()
    odd = [-1, 0, 1, 2, 5, 11, 255, 2**31 - 2**20, 2**62, 0.999, 1e6, -1e10, 1e22, math.nan, math.inf]
    with np.errstate(all="ignore"):
        numbers[place] = np.array(pick(random, [*odd, *[near] * 5])).astype(numbers.dtype)
    return array


def edited_npz(random, content):
    with np.load(io.BytesIO(content)) as file:
        arrays = dict(file)
    name = pick(random, [*arrays, *(name for name in OFTEN_EDITED * 2 if name in arrays)])
    if name == "header":
        arrays[name] = np.frombuffer(edited_json(random, arrays[name].tobytes()).encode(), np.uint8)
    elif random.integers(20):
        arrays[name] = edited_array(random, arrays[name])
    else:
        del arrays[name]
    result = io.BytesIO()
    np.savez(result, **arrays)
    return result.getvalue()


def edit_npz(random, path):
    path.write_bytes(edited_npz(random, path.read_bytes()))


def edited_cell(random, value):
    """Edit a value of a replay or of results, within however it is packed."""
    if isinstance(value, bytes) and value.startswith(b"PK"):
        return edited_npz(random, value)
    if isinstance(value, bytes):
        content = zlib.decompress(value)
        is_npz = content.startswith(b"PK")
        return zlib.compress(edited_npz(random, content) if is_npz else edited_json(random, content).encode())
    if isinstance(value, str) and value.startswith(("{", "[")):
        return edited_json(random, value)
    return pick(random, [-7, 10**6, "wool"] if isinstance(value, int) else ["", "wool"])


def columns_of(database, table):
    return [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})") if name != "checksum"]


def tables_of(database):
    return [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def renew_checksums(database):
    database.create_function("checksum", -1, results_db.checksum)
    if database.execute("PRAGMA application_id").fetchone() == (APPLICATION_IDS["experiment"],):
        for table in tables_of(database):
            database.execute(f"UPDATE {table} SET checksum = checksum({', '.join(columns_of(database, table))})")


def edit_database(random, path):
    with closing(sqlite3.connect(path)) as database, database:
        table = pick(random, tables_of(database))
        column = pick(random, [name for name in columns_of(database, table) if name not in ("id", "number")])
        old = pick(
            random, [value for (value,) in database.execute(f"SELECT {column} FROM {table}") if value is not None]
        )
        database.execute(
            f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?", [edited_cell(random, old), old]
        )
        renew_checksums(database)


def edit_results(folder, statement):
    with closing(sqlite3.connect(folder / results_db.FILE_NAME)) as database, database:
        database.execute(statement)
        renew_checksums(database)
