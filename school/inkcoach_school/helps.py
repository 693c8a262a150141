"""How much of the model a child is shown, from the most to none."""

from typing import Literal, TypeAlias, get_args

Help: TypeAlias = Literal["watch", "trace", "copy", "memory"]

HELPS: tuple[Help, ...] = get_args(Help)
FREE: tuple[Help, ...] = ("copy", "memory")  # a traced letter shows the teacher's hand more than the child's
