"""The actions for using potions, explosives and other devices."""

from tephra_desk.gui.action_set import Action

ACTIONS: list[Action] = []
