"""Finds the item that each public path leads to in rustdoc's JSON."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# A value may share its name with a type or a module.
VALUES = {"function", "constant", "static"}


def contents(item: Json) -> tuple[str, Any]:
    """An item's kind, and what goes with that kind."""
    [(kind, inner)] = item["inner"].items()
    return kind, inner


def is_hidden(item: Json) -> bool:
    """Whether it is marked as no part of the API. A deprecated item once was."""
    return {"other": "#[doc(hidden)]"} in item["attrs"] and not item["deprecation"]


def is_public(item: Json) -> bool:
    """Whether it is `pub` and not hidden."""
    return item["visibility"] == "public" and not is_hidden(item)


class Api:
    """A merged workspace."""

    def __init__(self, file: str) -> None:
        document = json.loads(Path(file).read_bytes())
        self.items: dict[int, Json] = {
            item["id"]: item for item in document["index"].values()
        }
        self.defined_at: dict[int, str] = {
            int(key): "::".join(summary["path"])
            for key, summary in document["paths"].items()
        }
        # By path. That of a value ends in a space.
        self.public: dict[str, int] = dict(self._paths(document["root"], "", set()))

    def local(self, item_id: int) -> Json | None:
        """The item, if the workspace defines it."""
        item = self.items.get(item_id)
        return item if item and item["crate_id"] == 0 else None

    def _paths(
        self, module: int, prefix: str, within: set[int]
    ) -> Iterator[tuple[str, int]]:
        for name, item_id in self._exports(module, set()).items():
            yield prefix + name, item_id
            item = self.local(item_id)
            if item and "module" in item["inner"] and item_id not in within:
                yield from self._paths(item_id, f"{prefix}{name}::", within | {item_id})

    def _exports(self, module: int, globbing: set[int]) -> dict[str, int]:
        named: dict[str, int] = {}
        globbed: dict[str, int] = {}
        item = self.local(module)
        if not item or "module" not in item["inner"] or module in globbing:
            return named
        members = (self.items[each] for each in item["inner"]["module"]["items"])
        for member in filter(is_public, members):
            use = member["inner"].get("use")
            if use and use["is_glob"]:
                globbed |= self._exports(use["id"], globbing | {module})
                continue
            export = use or member
            target = self.local(export["id"])
            is_value = target and contents(target)[0] in VALUES
            named[export["name"] + (" " if is_value else "")] = self._unaliased(
                export["id"]
            )
        return globbed | named

    def _unaliased(self, item_id: int) -> int:
        """Takes `type Old<T> = New<T>` for a re-export, as cargo-semver-checks does."""
        alias = (self.local(item_id) or {"inner": {}})["inner"].get("type_alias")
        target = alias and alias["type"].get("resolved_path")
        if not target or not self.local(target["id"]):
            return item_id
        given = target["args"]["angle_bracketed"]["args"] if target["args"] else []
        own = [{"type": {"generic": it["name"]}} for it in alias["generics"]["params"]]
        return self._unaliased(target["id"]) if given == own else item_id
