"""The keys that belong to no action, and what giving one of them to an action would cost."""

import re

LISTED = {
    "Selecting": {
        "Select by a row's letter": "Shift+letter",
        "Add to the selection": "Alt+letter",
        "Damage to the selected": "1 to 9",
    },
    "On a card": {
        "Next die, or apply": "Enter",
        "Choose who acts": "B",
        "Choose the target": "T",
        "More options": "O",
        "Roll this die": "Space",
        "Roll all that are left": "Shift+Space",
        "Die or total": "=",
        "Raise this roll": "+",
        "Lower this roll": "-",
        "Switch modifiers": "M",
        "Take back a die": "Backspace",
        "Next option": "Down",
        "Previous option": "Up",
        "Take an offered reaction": "Alt+digit",
        "Apply in the other way": "Shift+Enter",
        "Override a refusal": "Ctrl+Enter",
        "A field, from a text box": "Alt+its key",
        "Cancel": "Esc",
    },
    "In the bar": {"Complete the word": "Tab"},
}
_NEEDED_EVERYWHERE = {
    "Enter": "applies a card",
    "Esc": "cancels a card",
    "Tab": "moves the cursor",
    "Backtab": "moves the cursor",
    "Shift+Backtab": "moves the cursor",
}


def why_never(key: str) -> str | None:
    key = _as_listed(key)
    return _NEEDED_EVERYWHERE.get(key) and f"{key} {_NEEDED_EVERYWHERE[key]}, and has to stay."


def cost_of(key: str) -> str | None:
    key = _as_listed(key)
    if re.fullmatch(r"Shift\+[A-Z]", key):
        return f"{key} selects the row with the letter {key[-1]}, and would stop doing so."
    if re.fullmatch(r"Alt\+[A-Z]", key):
        return f"{key} adds the row with the letter {key[-1]} to the selection, and would stop."
    if re.fullmatch("[1-9]", key):
        return f"{key} starts typing damage to the selected, and would stop doing so."
    shown = re.sub(r"^Alt\+[0-9]$", "Alt+digit", key)
    for deed, on_card in LISTED["On a card"].items():
        if on_card == shown:
            return f"On a card {key} is '{deed}', so here it would work only between cards."
    return None


def _as_listed(key: str) -> str:
    return key.replace("Return", "Enter")
