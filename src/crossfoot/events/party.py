"""A company that is watched, and what it is to the issuer of a filing."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    """Nearest to the issuer first."""

    ISSUER = "issuer"
    GUARANTOR = "guarantor"
    SHAREHOLDER = "shareholder"
    GUARANTEED = "guaranteed"
    SUBSIDIARY = "subsidiary"
    DEBTOR = "debtor"
    CUSTOMER = "customer"


@dataclass(frozen=True, slots=True)
class Tie:
    """One thing that a company is to the issuer, and where the filing says so."""

    role: Role
    page: int | None = None
    amount: str = ""  # at stake, in the table's unit
    measure: str = ""  # what the amount is, such as 应收账款 期末余额
    as_of: str = ""  # the end of its period, such as 2025-06


@dataclass(frozen=True, slots=True)
class Party:
    name: str  # or a stock code
    ties: tuple[Tie, ...] = ()
    short_names: tuple[str, ...] = ()  # those that the filing defines
