"""The actions for the workshop and repairs."""

from tephra_desk.gui.action_set import Action

ACTIONS: list[Action] = []
