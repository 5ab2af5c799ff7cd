"""Compares what cargo-semver-checks does not: types, bounds, and implementations of traits.

Takes a release's merged JSON and then ours. A type is the same if its old path leads to it.
"""

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from public_items import Api, Json, contents, is_hidden, is_public
from spelling import Speller

# Starts the name of a type that no path leads to.
UNNAMEABLE = "?"
TYPES = {"struct", "enum", "union", "trait"}


class Signature(NamedTuple):
    """One part of the API. Its text may not change, and its bounds may only be dropped."""

    part: str
    text: str
    bounds: frozenset[str] = frozenset()


def fields(speller: Speller, owner: str, inner: Json) -> Iterator[Signature]:
    """The public fields of a struct or a variant."""
    shape = inner.get("kind", {"plain": inner})
    if isinstance(shape, str):
        return
    [members] = shape.values()
    for field_id in members["fields"] if isinstance(members, dict) else members:
        field = speller.api.items[field_id]
        is_in_variant = "discriminant" in inner and not is_hidden(field)
        if is_public(field) or is_in_variant:
            text = speller.spell(field["inner"]["struct_field"])
            yield Signature(f"{owner}.{field['name']}", text)


def demands(speller: Speller, trait: Json) -> set[str]:
    """What a trait asks of its implementers.

    cargo-semver-checks takes a trait for sealed if a method returns an alias, such as `Result`.
    """
    asked = {speller.spell(bound) for bound in trait["bounds"]}
    if any(bound.startswith(UNNAMEABLE) for bound in asked):
        return {"to be sealed"}
    for member in map(speller.api.items.__getitem__, trait["items"]):
        kind, inner = contents(member)
        default = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}
        if not inner[default[kind]]:
            asked.add(f"its member {member['name']}")
    return asked


def of_item(speller: Speller, path: str, item: Json) -> Iterator[Signature]:
    """An item and its members."""
    kind, inner = contents(item)
    bounds: frozenset[str] = frozenset()
    if isinstance(inner, dict) and "generics" in inner:
        is_member = kind in {"function", "assoc_type"}
        speller = speller.within(inner["generics"], "F" if is_member else "T")
        bounds = speller.bounds(inner["generics"])
    if kind == "function":
        prefix = "async fn" if inner["header"]["is_async"] else "fn"
        yield Signature(path, prefix + speller.spell(inner["sig"]), bounds)
    elif kind == "assoc_type":
        promised = " + ".join(sorted(map(speller.spell, inner["bounds"])))
        yield Signature(path, promised or speller.spell(inner["type"]), bounds)
    elif kind in {"constant", "static", "assoc_const", "type_alias"}:
        yield Signature(path, speller.spell(inner["type"]), bounds)
    elif kind == "trait":
        yield Signature(path, kind, bounds | demands(speller, inner))
    elif kind in TYPES:
        yield Signature(path, kind, bounds)
    if kind in {"struct", "union", "variant"}:
        yield from fields(speller, path, inner)
    elif kind in {"enum", "trait"}:
        for member_id in inner["variants" if kind == "enum" else "items"]:
            member = speller.api.items[member_id]
            if is_hidden(member):
                continue
            for each in of_item(speller, f"{path}::{member['name']}", member):
                # Others implement a trait's members, so their bounds may not loosen either.
                yield Signature(
                    each.part, " where ".join([each.text, *sorted(each.bounds)])
                )


def of_impl(speller: Speller, inner: Json) -> Iterator[Signature]:
    """An implementation of a trait with its types, or else the public members of a type."""
    speller = speller.within(inner["generics"], "T")
    owner, bounds = speller.spell(inner["for"]), speller.bounds(inner["generics"])
    speller = speller.knowing({"Self": owner})
    if inner["trait"]:
        owner = f"<{owner} as {speller.spell(inner['trait'])}>"
    if UNNAMEABLE in owner:
        return
    if inner["trait"]:
        yield Signature(owner, "implemented", bounds)
    for member in map(speller.api.items.__getitem__, inner["items"]):
        if is_public(member) or "assoc_type" in member["inner"]:
            for each in of_item(speller, f"{owner}::{member['name']}", member):
                yield each._replace(bounds=each.bounds | bounds)


def signatures(api: Api, name_of: Callable[[int], str]) -> Iterator[Signature]:
    """All of them."""
    speller = Speller(api, name_of, {})
    for path, item_id in api.public.items():
        if item := api.local(item_id):
            # If two paths to one type come to lead to two types, one of these changes.
            if contents(item)[0] in TYPES:
                yield Signature(f"what {path} names", name_of(item_id))
            yield from of_item(speller, path.strip(), item)
        else:
            yield Signature(f"what {path} names", name_of(item_id))
    for item in api.items.values():
        inner = item["inner"].get("impl")
        is_written = inner and not inner["is_synthetic"] and not inner["blanket_impl"]
        if is_written and api.local(item["id"]) and not is_hidden(item):
            yield from of_impl(speller, inner)


def breaches(old: Api, new: Api) -> Iterator[str]:
    """Each released signature that is gone or changed, with types under their present names."""
    new_names = {item_id: new.defined_at[item_id] for item_id in new.public.values()}
    old_names = {
        item_id: new_names[new.public[path]] if path in new.public else path
        for path, item_id in old.public.items()
    }

    def namer(api: Api, names: dict[int, str]) -> Callable[[int], str]:
        def name_of(item_id: int) -> str:
            item = api.local(item_id)
            if not item:
                return api.defined_at[item_id]
            return names.get(item_id, UNNAMEABLE + item["name"])

        return name_of

    present = {each.part: each for each in signatures(new, namer(new, new_names))}
    released = list(signatures(old, namer(old, old_names)))
    print(f"comparing {len(released)} signatures")
    for then in released:
        now = present.get(then.part)
        if not now:
            yield f"{then.part} is gone"
        elif now.text != then.text:
            yield f"{then.part} has changed\n  from {then.text}\n  to   {now.text}"
        elif added := now.bounds - then.bounds:
            yield f"{then.part} now needs {', '.join(sorted(added))}"


if __name__ == "__main__":
    if found := sorted(set(breaches(Api(sys.argv[1]), Api(sys.argv[2])))):
        sys.exit("\n".join(found))
