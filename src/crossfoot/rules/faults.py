"""The check of something that is wrong on its face, for the rules that have no arithmetic to show."""

from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Place

_SURENESS_OF_A_DOUBT = 0.5


def fault(
    rule: str, key: str, subject: Place, *cited: Place, expected: str | None = None, is_sure: bool = True, **words: str
) -> Check:
    """Return a conflict or a doubt. Its message, of `wording.toml`, is given the subject and the first place cited."""
    given = {"printed": subject.text, "other": cited[0].text if cited else "", "expected": expected or ""}
    verdict, sureness = (Verdict.CONFLICTS, 1.0) if is_sure else (Verdict.DOUBTFUL, _SURENESS_OF_A_DOUBT)
    message = Message(f"wording.{key}", given | words)
    return Check(rule, verdict, subject, message, expected=expected, cited=cited, sureness=sureness)
