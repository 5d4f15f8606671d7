"""The kind of weapon that an everyday name suggests."""

import re

from tephra_desk.exchange.tephra.imports.checking import Fields
from tephra_desk.exchange.tephra.imports.typed import folded
from tephra_desk.rulesets.tephra.gear import UNARMED

_USUAL_KINDS = {
    "medium crossbow": r"cross-?bow",
    "medium firearm": r"pistol|revolver|(?:hand)?gun",
    "light firearm": r"derringer",
    "heavy firearm": r"rifle|shotgun|musket|carbine|blunderbuss",
    "super-heavy firearm": r"cannon",
    "medium bow": r"(?:long|short)?bow",
    "light melee": r"knife|knives|dagger|dirk|stiletto|scalpel|razor|shiv|knuckle|hatchet|sap",
    "heavy melee": (
        r"great[- ]?(?:sword|axe?|club|hammer)|claymore|halberd|glaive|pike|poleaxe|maul|scythe"
        r"|sledge(?:hammer)?|(?:quarter)?staff"
    ),
    "medium melee": (
        r"(?:long|short|broad)?sword|sabre|saber|rapier|cutlass|scimitar|machete|blade|cleaver"
        r"|(?:battle|hand|pick)?axe?|(?:war)?hammer|club|cudgel|baton|truncheon|cane|mace|flail"
        r"|spear|whip|wrench|spanner|crowbar"
    ),
    UNARMED: r"fist|punch|kick|(?:bare )?hands",
}
_NATURAL = re.compile(
    r"\b(?:(?:bite|claw|fang|jaw|talon|beak|horn|antler|tusk|sting|stinger|tail|tentacle|pincer"
    r"|mandible|paw|slam)s?|teeth|hoof|hooves|gore)$"
)


def suggested_by(name: str, stated: Fields) -> Fields:
    """A size that is stated stands, and a melee weapon for two hands is heavy (p. 74)."""
    words = folded(name)
    usual = (k for k, nouns in _USUAL_KINDS.items() if re.search(rf"\b(?:{nouns})(?:e?s)?$", words))
    kind = next(usual, "")
    natural = {"natural": True} if not kind and _NATURAL.search(words) else {}
    if "kind" in stated:
        is_ranged = kind.endswith(("firearm", "bow")) and stated["kind"].endswith("melee")
        kind = stated["kind"].replace("melee", kind.split()[1]) if is_ranged else stated["kind"]
    elif kind == "medium melee" and stated.get("hands") == 2:
        kind = "heavy melee"
    return {"kind": kind or "medium melee", **natural} if kind or natural else {}
