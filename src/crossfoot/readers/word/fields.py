"""Word's fields. Each is an instruction, which does not print, and a result, which Word writes again at an update."""

import re

from crossfoot.readers.word.runs import Element, W

MARK = f"{W}fldChar"
_KIND, _INSTRUCTION = f"{W}fldCharType", f"{W}instrText"
# Not HYPERLINK or a form's field, whose results are the author's own words.
_COMPUTED = re.compile(
    r"\s*(?:=|(?:LINK|DDE|DDEAUTO|REF|INCLUDETEXT|DOCPROPERTY|DOCVARIABLE|MERGEFIELD|IF|QUOTE)\b)", re.I
)


class Fields:
    """Follows the fields that are open as a paragraph's runs go by."""

    def __init__(self) -> None:
        self._in_instruction: list[bool] = []

    @property
    def hide_text(self) -> bool:
        """The result of a field inside another's instruction is part of that instruction."""
        return any(self._in_instruction)

    def pass_mark(self, mark: Element) -> None:
        kind = mark.get(_KIND)
        if kind != "begin" and self._in_instruction:
            self._in_instruction.pop()
        if kind != "end":
            self._in_instruction.append(kind == "begin")


def computed_runs(root: Element) -> set[Element]:
    """Return the runs of a part that the next update of their field would overwrite, undoing any correction."""
    found: set[Element] = set()
    instructions: list[str] = []
    for element in root.iter(MARK, _INSTRUCTION, f"{W}r", f"{W}fldSimple", f"{W}sdt"):
        if element.tag == f"{W}sdt":
            # Word fills a bound content control from its property or its XML each time that it opens the file.
            found.update(element.iter(f"{W}r") if element.find(f"{W}sdtPr/{W}dataBinding") is not None else ())
        elif element.tag == f"{W}fldSimple":
            found.update(element.iter(f"{W}r") if _COMPUTED.match(element.get(f"{W}instr", "")) else ())
        elif element.get(_KIND) == "begin":
            instructions.append("")
        elif instructions and element.get(_KIND) == "end":
            instructions.pop()
        elif instructions and element.tag == _INSTRUCTION:
            instructions[-1] += element.text or ""
        elif element.tag != MARK and any(map(_COMPUTED.match, instructions)):
            found.add(element)
    return found
