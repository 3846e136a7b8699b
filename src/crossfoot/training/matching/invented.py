"""Short invented filings, in which it is known what every figure is about.

Published filings are long, and in them even a plain name may mean something that an earlier page has narrowed. These
teach the matcher the plain case: with no word left over it is the same fact, and with one left over it is another.
"""

import random
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from crossfoot.language.indicators import spellings_of
from crossfoot.language.vocabulary import topic

_YEARS = 4  # of values, the latest first
_LISTED = 0.1  # of the sentences, those that speak of two rows together


class Said(NamedTuple):
    """A sentence, and whether its figures are those of a row or of something that only resembles one."""

    text: str
    figures: list[str]
    is_tabled: bool


class Account(NamedTuple):
    names: list[str]
    values: list[float]
    kind: str  # flow or balance
    is_total: bool = False


@dataclass
class Invented:
    text: str = ""  # in Markdown, with nothing wrong
    earlier: str = ""  # the statements of the year before, or the same year's from the auditors
    sentences: list[Said] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)  # the cells that another table prints too


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("invented.toml").read_text(encoding="utf-8"))


def invent(seed: int, language: str) -> Invented:
    """The same filing for the same seed."""
    return _Inventor(seed, language).filing()


class _Inventor:
    def __init__(self, seed: int, language: str) -> None:
        self._rng, self._language, self._words = random.Random(f"{language} {seed}"), language, _wording()[language]
        self._year, self._columns = self._rng.randint(2012, 2030), self._rng.choice([2, 2, 3])
        self._unit, self._amount, self._step = self._any("units")
        self._decimals = 2 if language == "zh" else self._rng.choice([0, 0, 1]) * (self._step == 1)
        kinds = self._rng.choice([["flow"], ["balance"], ["flow", "balance"]])
        self._statements = {kind: self._with_totals(self._accounts(kind)) for kind in kinds}
        self._unsaid = [account for own in self._statements.values() for account in own]
        self._named = {account.names[0] for account in self._unsaid}
        self._found = Invented()

    def _any(self, key: str, kind: str = "") -> Any:
        return self._rng.choice((self._words[kind] if kind else self._words)[key])

    def _accounts(self, kind: str) -> list[Account]:
        concepts = topic("indicators")["concepts"]
        names = [spellings_of(concepts[key][self._language]) for key in self._words[kind]["accounts"]]
        names = [[name for name in own if "loss" not in name and "亏" not in name] for own in names]
        names += [[name] for name in self._rng.sample(self._words["others"], 3)] * (kind == "flow")
        size = 10 ** self._rng.uniform(2.5, 4) * self._step ** (0.7 if self._step > 1 else 1)
        chosen = sorted(self._rng.sample(range(len(names)), self._rng.randint(3, 9)))
        return [Account(names[at], self._values(size * self._rng.uniform(1, 20)), kind) for at in chosen]

    def _with_totals(self, accounts: list[Account]) -> list[Account]:
        """A balance sheet may have a subtotal of its first rows, and a total of them all."""
        if accounts[0].kind == "flow" or not self._mostly():
            return accounts
        cut = self._rng.randint(2, len(accounts) - 1)
        subtotal, total = (
            Account(names, list(map(sum, zip(*(row.values for row in rows), strict=True))), "balance", is_total=True)
            for names, rows in zip(self._words["totals"], (accounts[:cut], accounts), strict=True)
        )
        return [*accounts[:cut], subtotal, *accounts[cut:], total]

    def _values(self, size: float) -> list[float]:
        values = [size]
        while len(values) < _YEARS:
            values.append(values[-1] * self._rng.choice([self._rng.uniform(0.72, 0.96), self._rng.uniform(1.04, 1.15)]))
        return [round(value, self._decimals) for value in values]

    def _like(self, account: Account) -> Account:
        """Another fact, often of about the same size."""
        factor = self._rng.choice(
            [self._rng.uniform(0.72, 0.97), self._rng.uniform(0.05, 0.7), self._rng.uniform(0.9, 0.995)]
        )
        return account._replace(values=self._values(account.values[0] * factor))

    def filing(self) -> Invented:
        tables = [self._table(self._any("statements", kind), own) for kind, own in self._statements.items()]
        tables += [self._further_table() for _ in range(self._rng.randint(0, 2))]
        prose = [self._section() for _ in range(self._rng.randint(1, 2))]
        parts = [*prose, *tables] if self._rng.random() < 0.4 else [*tables, *prose]
        title, company, back = self._any("titles"), self._any("companies"), self._rng.choice([0, 1])
        titles = [f"# {title.format(company=company, year=self._year - at)}" for at in (0, back)]
        self._found.text = "\n\n".join([titles[0] * self._mostly(), *parts, *self._untabled(), *self._untabled()])
        earlier = (self._table(self._any("statements", kind), own, back) for kind, own in self._statements.items())
        self._found.earlier = "\n\n".join([titles[1], *earlier])
        return self._found

    def _mostly(self) -> bool:
        return self._rng.random() < 0.75

    def _table(self, heading: str, accounts: list[Account], back: int = 0) -> str:
        header, years = self._any("headers", accounts[0].kind), range(back, back + self._columns)
        rows = [["", *(header.format(year=self._year - at) for at in years)], ["---"] * (self._columns + 1)]
        rows += [[_capital(one.names[0]), *(self._digits(one.values[at]) for at in years)] for one in accounts]
        return "\n".join([f"## {heading}", "", self._unit, "", *(f"| {' | '.join(row)} |" for row in rows)])

    def _further_table(self) -> str:
        """A summary or a note, which repeats a statement, or a table of something else with the same labels."""
        own = self._rng.choice(list(self._statements.values()))
        some, draw = self._rng.sample(own, self._rng.randint(1, min(4, len(own)))), self._rng.random()
        if draw < 0.3:
            return self._table(self._any("elsewhere"), list(map(self._like, some)))
        if draw < 0.55:
            self._found.repeated += [self._digits(account.values[0]) for account in some]
            return self._table(self._any("summary"), some)
        whole, name = some[0], some[0].names[0]
        self._found.repeated.append(self._digits(whole.values[0]))
        heading = self._words["note"].format(number=self._rng.randint(1, 20), x=_capital(name))
        return self._table(heading, [*self._parts_of(whole), whole._replace(names=[self._any("total").format(x=name)])])

    def _parts_of(self, whole: Account) -> list[Account]:
        """Three rows that add up to it. The prose may speak of them."""
        columns = []
        for value in whole.values:
            first, second = (round(value * self._rng.uniform(0.1, 0.45), self._decimals) for _ in range(2))
            columns.append((first, second, value - first - second))
        rows = zip(self._rng.sample(self._words["parts"], 3), zip(*columns, strict=True), strict=True)
        parts = [Account([part], list(values), whole.kind) for part, values in rows]
        named = self._words["part_of"]
        self._unsaid += [part._replace(names=[named.format(part=part.names[0], x=whole.names[0])]) for part in parts]
        return parts

    def _heading(self) -> str:
        return f"## {self._any('sections')}\n\n" * self._mostly()

    def _section(self) -> str:
        sentences = []
        for _ in range(min(self._rng.randint(1, 3), len(self._unsaid))):
            account, is_tabled = self._unsaid.pop(self._rng.randrange(len(self._unsaid))), self._rng.random() < 0.65
            account = self._with_another(account) if self._rng.random() < _LISTED else account
            name = self._rng.choice(account.names[:1] * 3 + account.names[:6])
            name = name if is_tabled else self._any("narrowed").format(x=name)
            sentences.append(self._sentence(name, account if is_tabled else self._like(account), is_tabled))
        return self._heading() + self._rng.choice([" ", "\n\n"]).join(sentences)

    def _with_another(self, account: Account) -> Account:
        """The sum of a statement's row and another, which no table prints."""
        rows = [row for row in self._statements[account.kind] if not row.is_total]
        if account not in rows:
            return account
        other = self._rng.choice([row for row in rows if row is not account])
        name = self._any("sums").format(x=account.names[0], y=other.names[0])
        return Account([name], list(map(sum, zip(account.values, other.values, strict=True))), account.kind)

    def _untabled(self) -> Iterator[str]:
        """Two sentences about what no table gives, which are the same fact unless some words set them apart."""
        accounts = self._accounts(self._rng.choice(["flow", "balance"]))
        for account in [one for one in accounts if one.names[0] not in self._named][:1]:
            self._named.add(name := account.names[0])
            narrowed = [words.format(x=name) for words in self._rng.sample(self._words["narrowed"], 2)]
            tailed = [(name, tail) for tail in self._rng.sample(self._words["tails"], 2)]
            apart = self._rng.choice([[(one, "") for one in narrowed], [(name, ""), (narrowed[0], "")], tailed])
            is_same, form = self._rng.random() < 0.55, self._rng.choice(["level", "level", "moved"])
            for words, tail in [(name, "")] * 2 if is_same else apart:
                own = account if is_same else self._like(account)
                yield self._heading() + self._sentence(words, own, False, form, tail)

    def _sentence(self, name: str, account: Account, is_tabled: bool, form: str = "", tail: str = "") -> str:
        larger = [one for one in self._statements.get(account.kind, []) if one.values[0] > account.values[0]]
        whole = self._rng.choice([one for one in larger if one.is_total] or larger or [account])
        form = form or self._rng.choice(["level", "level", "moved", "moved", "level" if whole is account else "share"])
        templates = [one for one in self._words["sentences"][form] if self._columns > 2 or "{d}" not in one]
        template, (a, b, d, _), time = self._rng.choice(templates), account.values, self._any("times", account.kind)
        figures = {
            key: self._amount.format(self._digits(value, self._step))
            for key, value in zip("abdc", (a, b, d, abs(a - b)), strict=True)
        }
        places = 2 if self._language == "zh" else 1
        figures |= {
            key: f"{100 * rate:.{places}f}%" for key, rate in (("r", abs(a / b - 1)), ("s", a / whole.values[0]))
        }
        words = {key: time.format(year=self._year - back) for back, key in enumerate("tuv")}
        words |= {key: self._any(key)[a < b] for key in ("up", "rise")}
        text = (
            _capital(template.format(x=name, w=self._rng.choice(whole.names[:2]), **figures, **words))
            + tail
            + self._any("causes")
        )
        self._found.sentences.append(
            Said(text, [one for key, one in figures.items() if f"{{{key}}}" in template], is_tabled)
        )
        return f"{text}{self._any('fillers')}"

    def _digits(self, value: float, step: int = 1) -> str:
        return f"{value / step:,.{self._decimals if step == 1 else max(1, self._decimals)}f}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
