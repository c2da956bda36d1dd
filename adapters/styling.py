"""Drawing that the platforms share."""

from collections.abc import Callable, Sequence

from bot.messages import Line, Style

_ANSI = {Style.BOLD: "\x1b[1m{}\x1b[0m", Style.ITALIC: "\x1b[2m{}\x1b[0m", Style.CODE: "\x1b[36m{}\x1b[0m"}


def for_terminal(lines: Sequence[Line]) -> str:
    """`typer.echo` drops the colours when the output is not a terminal."""
    return "\n".join("".join(_ANSI.get(style, "{}").format(text) for text, style in line) for line in lines)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def in_chunks(
    lines: Sequence[Line], draw: Callable[[Line], str], limit: int, visible: Callable[[str], str] = str
) -> list[str]:
    """The drawn lines, in as few texts as the limit on their visible part allows."""
    chunks: list[str] = []
    room = 0
    for drawn in map(draw, lines):
        length = utf16_length(visible(drawn))
        if length < room:
            chunks[-1] += "\n" + drawn
            room -= length + 1
        elif drawn:
            chunks.append(drawn)
            room = limit - length
    return chunks
