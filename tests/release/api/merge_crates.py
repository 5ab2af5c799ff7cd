"""Prints rustdoc's JSON for several crates as that of one, with a module for each.

cargo-semver-checks does not follow a re-export into another crate. In here there is no other crate
to follow it into, so an item that has moved is found, and compared, wherever it now lives.
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# An item's path where it is defined, and its kind: the same in every crate that mentions it.
Definition = tuple[tuple[str, ...], str]

LOCAL = 0
ROOT = 0
ROOT_NAME = "workspace"


def definition(summary: Json) -> Definition:
    """Identifies an entry of `paths`."""
    return tuple(summary["path"]), summary["kind"]


def renumbered(value: Any, ids: dict[int, int], offset: int) -> Any:
    """A copy with new ids. In an item's `inner` and `links`, every integer is an id."""
    if isinstance(value, dict):
        return {key: renumbered(part, ids, offset) for key, part in value.items()}
    if isinstance(value, list):
        return [renumbered(part, ids, offset) for part in value]
    if isinstance(value, int) and not isinstance(value, bool):
        return ids.get(value, value + offset)
    return value


def merge(crates: list[Json]) -> Json:
    """One crate whose root holds the roots of `crates`."""
    # Each crate's ids move to a range of their own.
    span = 2**32 // (len(crates) + 1)
    offsets = [span * (place + 1) for place in range(len(crates))]
    defined = {
        definition(summary): int(old) + offset
        for crate, offset in zip(crates, offsets)
        for old, summary in crate["paths"].items()
        if summary["crate_id"] == LOCAL
    }
    index: Json = {}
    paths: Json = {}
    externals: Json = {}
    for crate, offset in zip(crates, offsets):
        siblings = {
            int(old): defined[definition(summary)]
            for old, summary in crate["paths"].items()
            if summary["crate_id"] != LOCAL and definition(summary) in defined
        }
        for old, external in crate["external_crates"].items():
            externals[str(int(old) + offset)] = external
        for merged, entries in [(index, crate["index"]), (paths, crate["paths"])]:
            for old, entry in entries.items():
                if int(old) in siblings:
                    continue
                if entry["crate_id"] != LOCAL:
                    entry["crate_id"] += offset
                for field in entry.keys() & {"id", "inner", "links"}:
                    entry[field] = renumbered(entry[field], siblings, offset)
                merged[str(int(old) + offset)] = entry

    roots = [crate["root"] + offset for crate, offset in zip(crates, offsets)]
    module = {"is_crate": True, "is_stripped": False, "items": roots}
    root = {"id": ROOT, "name": ROOT_NAME, "inner": {"module": module}, "attrs": []}
    index[str(ROOT)] = index[str(roots[0])] | root
    paths[str(ROOT)] = {"crate_id": LOCAL, "path": [ROOT_NAME], "kind": "module"}
    for each in roots:
        index[str(each)]["inner"]["module"]["is_crate"] = False
    whole = {"root": ROOT, "index": index, "paths": paths, "external_crates": externals}
    return crates[0] | whole


if __name__ == "__main__":
    documents = [json.loads(Path(name).read_bytes()) for name in sys.argv[1:]]
    print(json.dumps(merge(documents)))
