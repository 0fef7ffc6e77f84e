"""The assertions that hold the npm package's layouts to C's."""

from __future__ import annotations

from .c import NOTICE
from .js_kinds import JsKinds, written_by_hand
from .kinds import Kinds
from .table import Item, Record, Struct


def layouts(items: list[Item], kinds: JsKinds, c_kinds: Kinds) -> str:
    text = NOTICE
    for name, kind in written_by_hand().items():
        text += f"static_assert(sizeof({c_kinds[name].c}) == {kind.size});\n"
    for item in items:
        if isinstance(item, (Struct, Record)):
            offsets, size, _ = kinds.layout(item)
            text += f"static_assert(sizeof(Sl{item.name}) == {size});\n"
            for member, offset in zip(item.members, offsets):
                text += f"static_assert(offsetof(Sl{item.name}, {member.name}) == {offset});\n"
    return text
