"""Sheets for tests, read and checked as a saga's would be."""

import msgspec

from tephra_desk.rulesets.alchemy.building import built
from tephra_desk.rulesets.alchemy.sheet import Sheet, check_sheet


def typed(**fields):
    sheet = msgspec.convert({"name": "Ada"} | fields, Sheet)
    check_sheet(sheet)
    return built(sheet)


def character(calling, race="Halfling", build=None, **fields):
    return typed(build={"race": race, "class": calling} | (build or {}), **fields)


def vessel(**parts):
    return typed(ship=parts)
