"""Spells rustdoc's types as text that stays the same when only names or places change."""

from collections.abc import Callable
from typing import Any

from public_items import Api, Json, contents


def type_parameters(generics: Json) -> list[Json]:
    """Those that are not lifetimes."""
    return [each for each in generics["params"] if "lifetime" not in each["kind"]]


class Speller:
    """Aliases are expanded, parameters numbered, and lifetimes other than 'static dropped."""

    def __init__(
        self, api: Api, name_of: Callable[[int], str], scope: dict[str, str]
    ) -> None:
        self.api = api
        self.name_of = name_of
        # What each generic parameter, and `Self`, stands for.
        self.scope = scope

    def knowing(self, names: dict[str, str]) -> "Speller":
        """One that knows these names too."""
        return Speller(self.api, self.name_of, self.scope | names)

    def within(self, generics: Json, letter: str) -> "Speller":
        """One for inside an item with these generics."""
        numbered = enumerate(type_parameters(generics))
        return self.knowing({it["name"]: f"{letter}{place}" for place, it in numbered})

    def bounds(self, generics: Json) -> frozenset[str]:
        """What the generics ask for, one bound at a time, wherever it is written."""
        bounded = [
            ({"generic": each["name"]}, each["kind"]["type"]["bounds"])
            for each in generics["params"]
            if "type" in each["kind"]
        ]
        for predicate in generics["where_predicates"]:
            if clause := predicate.get("bound_predicate"):
                bounded.append((clause["type"], clause["bounds"]))
        return frozenset(
            f"{self.spell(subject)}: {self.spell(bound)}"
            for subject, bounds in bounded
            for bound in bounds
        )

    def spell(self, node: Any) -> str:
        """Any type, bound, signature or part of one."""
        match node:
            case None:
                return ""
            case list():
                return ", ".join(filter(None, map(self.spell, node)))
            case {"generic": name}:
                return self.scope.get(name, str(name))
            case {"id": item_id, "args": arguments}:
                return self._path(item_id, arguments)
            case {"lifetime": lifetime, "is_mutable": is_mutable, "type": target}:
                prefix = "&'static " if lifetime == "'static" else "&"
                return prefix + ("mut " if is_mutable else "") + self.spell(target)
            case {"lifetime": str(lifetime)} | {"outlives": str(lifetime)} if (
                len(node) == 1
            ):
                return lifetime if lifetime == "'static" else ""
            case {"inputs": inputs, "output": output, "is_c_variadic": _}:
                types = self.spell([each for _name, each in inputs])
                return f"({types}) -> {self.spell(output) or '()'}"
            case {"name": name, "self_type": owner, "args": arguments}:
                return f"{self.spell(owner)}::{name}{self.spell(arguments)}"
            case {"trait": trait, "modifier": modifier}:
                return ("?" if modifier == "maybe" else "") + self.spell(trait)
            case {"angle_bracketed": parts}:
                listed = self.spell(parts["args"] + parts["constraints"])
                return f"<{listed}>" if listed else ""
            case {"impl_trait": bounds}:
                return "impl " + " + ".join(
                    sorted(filter(None, map(self.spell, bounds)))
                )
            case {"tuple": parts}:
                return f"({self.spell(parts)},)" if parts else "()"
            case {"slice": element}:
                return f"[{self.spell(element)}]"
            case {"array": {"type": element, "len": length}}:
                return f"[{self.spell(element)}; {self.scope.get(length, length)}]"
            case {"dyn_trait": {"traits": traits}}:
                names = sorted(self.spell(each["trait"]) for each in traits)
                return "dyn " + " + ".join(names)
            case dict() if len(node) == 1:
                return self.spell(*node.values())
            case dict():
                # Rarer forms are spelt field by field, so that no change in them is missed.
                fields = (f"{key}: {self.spell(part)}" for key, part in node.items())
                return "{" + ", ".join(fields) + "}"
        return str(node)

    def _path(self, item_id: int, arguments: Json | None) -> str:
        item = self.api.local(item_id)
        if not item or "type_alias" not in item["inner"]:
            return self.name_of(item_id) + self.spell(arguments)
        alias = contents(item)[1]
        given = arguments["angle_bracketed"]["args"] if arguments else []
        values = [self.spell(each) for each in given if "lifetime" not in each]
        inside = Speller(self.api, self.name_of, {})
        for place, parameter in enumerate(type_parameters(alias["generics"])):
            [details] = parameter["kind"].values()
            is_given = place < len(values)
            value = values[place] if is_given else inside.spell(details["default"])
            inside = inside.knowing({parameter["name"]: value})
        return inside.spell(alias["type"])
