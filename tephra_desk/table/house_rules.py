"""The rulings that a saga of any game can switch."""

from tephra_desk.table.terms import Record


class HouseRules(Record, frozen=True, kw_only=True):
    long_diagonals: bool = True
