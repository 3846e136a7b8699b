"""Figures that a converter from PDF wrote as formulas: `$1 3 . 6 \\%$`, `$\\mathbf { 4 { , } 8 1 6 }$`."""

import re

_SIGNS = {"%": "%", "$": "\\$", "sim": "~", "times": "×", "pm": "±", "yen": "¥", "pounds": "£", "permil": "‰"}
_FONTS = r"\\(?:math[a-z]{2,4}|text[a-z]{0,2}|boldsymbol|operatorname|left|right|bf|rm|sf|tt|quad|[,;:! ])"
_PART = rf"(?:[-+\d.,() {{}}^~\u4e00-\u9fff]|{_FONTS}|\\(?:{'|'.join(map(re.escape, _SIGNS))}))"
# In `$5-$6` and `$(5) $(6)` the second sign opens a figure, and closes no formula.
_FORMULA = re.compile(
    rf"(?<![\\$A-Z])(?P<fence>\$\$?)(?P<fenced>{_PART}{{1,200}})(?P=fence)(?! ?[(.-]?\d)"
    rf"|\\\((?P<bracketed>{_PART}{{1,200}})\\\)"
)
_ONLY_LATEX = re.compile(r"[\\{^]|\d [\d.,]|^-?\d[\d,.]*\d$")
_RAISED = re.compile(r"\^(?:\{([^{}]*)\}|(.))")


def with_figures_plain(source: str) -> str:
    """Return Markdown in which each formula that is only a figure is plain text, and a raised mark is in `<sup>`."""
    return _FORMULA.sub(_plain, source)


def _plain(match: re.Match[str]) -> str:
    formula = match["fenced"] or match["bracketed"]
    if not (_ONLY_LATEX.search(formula) and re.search(r"\d", formula)):
        return match[0]
    text = re.sub(r"\\(\w+|.)", lambda command: _SIGNS.get(command[1], ""), formula).replace(" ", "")
    return re.sub("[{}]", "", _RAISED.sub(_raised, text))


def _raised(match: re.Match[str]) -> str:
    """A converter may take a whole amount for a raised one."""
    text = match[1] or match[2] or ""
    return text if len(text) > 4 else f"<sup>{text}</sup>"
