"""The actions for automatons."""

from tephra_desk.gui.action_set import Action

ACTIONS: list[Action] = []
