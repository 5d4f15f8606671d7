"""Small files of each kind that the desk imports, and ways to save them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon

ROSTER = [
    ["name", "role", "hp", "accuracy", "evade", "speed", "armor", "weapon", "notes"],
    ["Canal Rat", "", 14, 2, -1, 25, "light", "light melee", ""],
    ["Doña Inés", "villain", 41, 5, 3, 30, "", "medium firearm", "Proud, rich; cruel"],
]
RAT = Sheet(
    "Canal Rat",
    "adversary",
    hp=14,
    accuracy=2,
    evade=-1,
    armor="light",
    weapons=(Weapon("light melee"),),
)
INES = Sheet(
    "Doña Inés",
    "villain",
    hp=41,
    accuracy=5,
    evade=3,
    speed=30,
    weapons=(Weapon("medium firearm"),),
    notes="Proud, rich; cruel",
)

SERGEANT = """\
Harbour Sergeant
AP: 4 HP: 31 Wounds: 13
Priority: +3 Speed: 20 feet
Guard
Brigandine (medium metal armor) and shield
Eva: -1 Def: +2 Soak: 4 | 8 | 12 | 16
Attacks
Boarding Axe (2 AP)
Medium Melee Weapon
Acc: +2 Stk: +5 Damage: 7 | 14 | 21 | 28
Note: Hooks rigging to pull it down.
Flintlock Rifle (3 AP)
Heavy Firearm
Acc: +4 Damage: 6 | 12 | 18 | 24
Skills
Resilience: +3 Bio-Flux: +1
Attributes
Brute: +3 Cunning: -1 Dexterity: +0 Spirit: +0 Sciences: +1
Reference
Specialties: Crushing Grip, Staggering Strike
"""


def sheets(reading):
    assert reading.problems == ()
    return [found.sheet for found in reading.found]


def delimited(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(*tables, hidden=(), more="", merged=()):
    """`more` is XML that follows each table's rows."""
    merges = "".join(f'<mergeCell ref="{each}"/>' for each in merged)
    merges = merges and f"<mergeCells>{merges}</mergeCells>"

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else "<c/>"
        return f"<c><v>{value}</v></c>"

    parts, names, links = {}, "", ""
    for number, rows in enumerate(tables, 1):
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        path, state = f"worksheets/sheet{number}.xml", "hidden" if number in hidden else "visible"
        parts[f"xl/{path}"] = f"<worksheet><sheetData>{body}{more}</sheetData>{merges}</worksheet>"
        names += f'<sheet name="Act {number}" state="{state}" r:id="s{number}"/>'
        links += f'<Relationship Id="s{number}" Type="{_LINKS}/worksheet" Target="{path}"/>'
    root = f'<Relationship Id="w" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    parts["_rels/.rels"] = f"<Relationships>{root}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{_LINKS}"><sheets>{names}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(parts)


def ods(rows, more=""):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="Act 1">{body}{more}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
