"""New effects that already work where they are put, and keep working when their use changes."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    Activation,
    AddStatus,
    Alter,
    Deed,
    Dice,
    EndStatus,
    Flag,
    Ignore,
    Modify,
    Note,
    Push,
    Resource,
    Standing,
    Step,
    Strike,
)

LASTING = ("passive", "stance")
# As they are in a passive ability.
STARTERS: dict[str, Standing | Deed] = {
    "Raise or lower a number": Modify(stats=(), by=2, to="self"),
    "Deal damage": Resource(on="landed", to="other", change="damage", by=2),
    "Heal": Resource(on="turn-end", to="self", change="healing", by=2),
    "Put on a status": AddStatus(on="landed", to="other", add="prone"),
    "End a status": EndStatus(on="turn-start", to="self", status="disoriented"),
    "Give or take AP": Resource(on="felled", to="self", change="points", by=1),
    "Make an attack": Strike(on="evaded", to="other", per_turn=1),
    "Push somebody": Push(on="landed", to="other", feet=5),
    "Allow a free move": Step(on="evaded", to="self", feet=5),
    "Change how a die is rolled": Dice(stats=(), best_of=2, to="self"),
    "Ignore a penalty": Ignore(stats=(), what=("penalties",), to="self"),
    "Change what is happening": Alter(on="pushed", to="self", what="cancel"),
    "Set a special rule": Flag(name="wins-ties", to="self"),
    "Write a reminder": Note(on="turn-start", to="self", text=""),
}


def starter(title: str, holder: Ability, *, of_a_status: bool) -> Standing | Deed:
    verb = STARTERS[title]
    if of_a_status and isinstance(verb, Resource | AddStatus):
        return replace(verb, on="turn-end" if isinstance(verb, Resource) else "gain", to="self")
    if of_a_status and isinstance(verb, EndStatus):
        return replace(verb, on="attack", status="")
    if holder.activation == "attack-option" and isinstance(verb, Alter):
        return replace(verb, on="hit", what="to-wounds")
    return verb if holder.activation in LASTING else _moved(verb, holder.activation, holder)


def activated(ability: Ability, activation: Activation) -> Ability:
    if activation == ability.activation:
        return ability
    usual, passive = Ability(name=ability.name), activation == "passive"
    return replace(
        ability,
        activation=activation,
        effects=tuple(_moved(verb, activation, ability) for verb in ability.effects),
        on="was-hit" if activation == "reaction" else "always",
        target="one" if activation == "action" else "self",
        cost=0 if passive else ability.cost or 1,
        when=() if passive else ability.when,
        **{
            key: getattr(usual, key) for key in ("whose", "reflexive", "within", "most", "per_turn")
        },
    )


def _moved(verb: Standing | Deed, activation: Activation, holder: Ability) -> Standing | Deed:
    to = verb.to or ("other" if holder.target == "one" else holder.target)
    if isinstance(verb, Standing):
        return replace(verb, to=to)
    if activation in LASTING:
        return replace(verb, on="landed" if verb.on == "always" else verb.on, to=to)
    on_its_target = activation == "action" and (to == "other" or isinstance(verb, Resource))
    return replace(verb, on="always", whose="own", to=None if on_its_target else to)
