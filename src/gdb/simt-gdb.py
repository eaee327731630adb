"""Shows simt's kernels in gdb. Load it with `source simt-gdb.py`, then see `help simt`.

Lane vectors print with their inactive lanes in parentheses. The program must be compiled with
-O0 -g, since the optimiser dissolves the masks.
"""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Optional

import gdb  # type: ignore

WARP_SIZE = 32
ALL_LANES = (1 << WARP_SIZE) - 1
KERNEL_PREFIX = "simt_body_of_"
NEEDS_DEBUG_BUILD = "the masks are not visible here: compile with -O0 -g"
MASKED = ("IF", "ELSE_IF", "ELSE", "WHILE", "FOR")
PLAIN = ("if", "else", "while", "for", "switch")
# Comments, literals and directives match too, so that the words inside them do not.
TOKEN = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \#(?:\\\n|[^\n])*
        | (?P<word> \w+ | [(){};] )""",
    re.DOTALL | re.VERBOSE,
)


@dataclass
class Scope:
    """A kernel or a helper that takes SIMT_WARP, where a stack frame has stopped in it."""

    name: str
    state: gdb.Value
    statements: list[str]

    def mask(self, depth: int) -> int:
        return int(self.state["level"][depth]["active"]["bits"])

    def active(self) -> int:
        return self.mask(len(self.statements))


def group_end(words: list[str], start: int) -> int:
    """The index after the bracket that closes the one at `start`."""
    depth = 0
    for index in range(start, len(words)):
        depth += (words[index] in "({") - (words[index] in ")}")
        if depth == 0:
            return index + 1
    return len(words)


def body_start(words: list[str], keyword: int) -> int:
    return keyword + 1 if words[keyword] in ("ELSE", "else") else group_end(words, keyword + 1)


def statement_end(words: list[str], start: int) -> int:
    if start >= len(words) or words[start] == "{":
        return group_end(words, start)
    if words[start] in MASKED + PLAIN:
        end = statement_end(words, body_start(words, start))
        has_else = words[start] == "if" and words[end:end + 1] == ["else"]
        return statement_end(words, end) if has_else else end
    while start < len(words) and words[start] != ";":
        start = group_end(words, start)
    return start + 1


def enclosing_statements(source: str, line: int) -> list[str]:
    """The masked statements around a line, outermost first.

    A statement's depth is an enumerator, and Clang's debug information loses their scopes."""
    line_start = sum(len(text) + 1 for text in source.split("\n")[:line - 1])
    tokens = [match for match in TOKEN.finditer(source) if match["word"]]
    words = [match["word"] for match in tokens]
    here = sum(match.start() < line_start for match in tokens)
    return [
        word
        for index, word in enumerate(words[:here])
        if word in MASKED and body_start(words, index) <= here < statement_end(words, index)
    ]


def scope_of(frame: gdb.Frame) -> Optional[Scope]:
    try:
        state = frame.read_var("simt_frame").dereference()
    except (ValueError, RuntimeError):
        return None
    place = frame.find_sal()
    try:
        source = Path(place.symtab.fullname()).read_text(errors="replace")
    except OSError as error:
        raise gdb.GdbError(f"the masks cannot be told without the source: {error}") from error
    name = (frame.name() or "?").removeprefix(KERNEL_PREFIX)
    return Scope(name, state, enclosing_statements(source, place.line))


def visible_scopes() -> list[Scope]:
    """Those of the selected frame and its callers, innermost first."""
    scopes = []
    frame = gdb.selected_frame()
    while frame:
        scope = scope_of(frame)
        if scope:
            scopes.append(scope)
        if (frame.name() or "").startswith(KERNEL_PREFIX):
            break
        frame = frame.older()
    return scopes


def required_scopes() -> list[Scope]:
    scopes = visible_scopes()
    if not scopes:
        raise gdb.GdbError("not in a kernel, or " + NEEDS_DEBUG_BUILD)
    return scopes


def active_lanes() -> Optional[int]:
    try:
        scopes = visible_scopes()
        return scopes[0].active() if scopes else None
    except (gdb.error, gdb.GdbError):
        return None


def lanes_text(mask: int) -> str:
    """Such as "0-3, 8"."""
    ranges = []
    for is_on, group in groupby(range(WARP_SIZE), lambda lane: mask >> lane & 1):
        lanes = list(group)
        if is_on:
            ranges.append(f"{lanes[0]}-{lanes[-1]}" if len(lanes) > 1 else str(lanes[0]))
    return ", ".join(ranges) or "none"


def triple_text(value: gdb.Value, lane: Optional[int] = None) -> str:
    parts = (value[axis] if lane is None else value[axis][lane] for axis in "xyz")
    return "(" + ", ".join(str(int(part)) for part in parts) + ")"


class LanesPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def to_string(self) -> str:
        active = active_lanes()
        mask = ALL_LANES if active is None else active
        runs = []
        for is_on, lanes in groupby(range(WARP_SIZE), lambda lane: mask >> lane & 1):
            text = ", ".join(str(self.value[lane]) for lane in lanes)
            runs.append(text if is_on else f"({text})")
        return "{" + ", ".join(runs) + "}"


def find_printer(value: gdb.Value) -> Optional[LanesPrinter]:
    plain = value.type.strip_typedefs()
    if plain.code != gdb.TYPE_CODE_ARRAY or plain.range() != (0, WARP_SIZE - 1):
        return None
    # gdb's Python does not tell a vector from an array, but the type's spelling does.
    is_lanes = "vector_size" in str(plain) and plain.target().sizeof >= 4
    return LanesPrinter(value) if is_lanes and not value.is_optimized_out else None


class SimtCommand(gdb.Command):
    """Show where a kernel has stopped. Lane vectors print with inactive lanes in parentheses."""

    def __init__(self) -> None:
        super().__init__("simt", gdb.COMMAND_STATUS, prefix=True)


class WhereCommand(gdb.Command):
    """Show the current kernel, block, warp and active threads."""

    def __init__(self) -> None:
        super().__init__("simt where", gdb.COMMAND_STATUS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        scopes = required_scopes()
        warp = scopes[0].state["warp"].dereference()
        mask = scopes[0].active()
        print(f"kernel {scopes[-1].name}")
        print(f"block {triple_text(warp['block_index'])} of {triple_text(warp['grid_dim'])}")
        print(f"warp {int(warp['index'])} of a block of {triple_text(warp['block_dim'])} threads")
        print(f"active lanes {lanes_text(mask)}")
        if mask:
            first = triple_text(warp["thread"], (mask & -mask).bit_length() - 1)
            last = triple_text(warp["thread"], mask.bit_length() - 1)
            print(f"from thread {first} to {last}")


class MasksCommand(gdb.Command):
    """Show the mask of each enclosing helper, loop and branch, outermost first."""

    def __init__(self) -> None:
        super().__init__("simt masks", gdb.COMMAND_STATUS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        for scope in reversed(required_scopes()):
            for depth, name in enumerate([scope.name] + scope.statements):
                label = "  " * depth + name
                mask = scope.mask(depth)
                picture = "".join(".#"[mask >> lane & 1] for lane in range(WARP_SIZE))
                print(f"{label:<20} {picture}  {lanes_text(mask)}")


class ThreadFunction(gdb.Function):
    """$simt_thread(BLOCK, THREAD): whether that thread is active here. Both numbers are linear.

    For conditional breakpoints: break 12 if $simt_thread(3, 40)"""

    def __init__(self) -> None:
        super().__init__("simt_thread")

    def invoke(self, block: gdb.Value, thread: gdb.Value) -> bool:
        scope = required_scopes()[0]
        warp = scope.state["warp"].dereference()
        index, grid = warp["block_index"], warp["grid_dim"]
        row = int(index["y"]) + int(grid["y"]) * int(index["z"])
        warp_index, lane = divmod(int(thread), WARP_SIZE)
        return (
            int(index["x"]) + int(grid["x"]) * row == int(block)
            and int(warp["index"]) == warp_index
            and bool(scope.active() >> lane & 1)
        )


gdb.pretty_printers.append(find_printer)
SimtCommand()
WhereCommand()
MasksCommand()
ThreadFunction()
