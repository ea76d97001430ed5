"""A tag or a turn that may have been wrapped over several lines."""

import re
from dataclasses import dataclass

# Word wrapping also breaks a line after a hyphen, and anywhere in Chinese or Japanese.
_BREAKS_WITHOUT_A_SPACE = re.compile(r"(?:\w-|[\u3040-\u9fff])\Z")


@dataclass(frozen=True, slots=True)
class Passage:
    """`widths` has the length of each line that the text lies on."""

    text: str
    line: int
    widths: tuple[int, ...]

    def part(self, start: int, end: int) -> "Passage":
        widths = self.widths[self.text.count("\n", 0, start) :]
        return Passage(self.text[start:end], self.line, widths)

    def joined(self, cut_at: int = 0) -> str:
        """On one line. A break stands for a space, except in a line that was cut at `cut_at`."""
        text, *others = self.text.split("\n")
        for width, rest in zip(self.widths, others, strict=False):
            if (cut_at and width == cut_at) or _BREAKS_WITHOUT_A_SPACE.search(text[-2:]):
                text += rest
            else:
                text = f"{text.rstrip()} {rest.lstrip()}"
        return text


def cut_width(passages: list[Passage]) -> int:
    """The column at which lines may have been cut mid-word, or 0 if they broke between words.

    Cutting leaves every broken line full, or one short if its trailing space was then trimmed.
    """
    widest = max(max(passage.widths) for passage in passages)
    broken = [width for passage in passages for width in passage.widths[:-1]]
    return widest if broken and min(broken) >= widest - 1 else 0


def wrappable(*words: str) -> str:
    """A regular expression for any of these words, with a line break allowed inside it."""
    return "(?:" + "|".join(r"(?:[ ]?\n)?+".join(map(re.escape, word)) for word in words) + ")"
