"""The actions for vehicles and mounts."""

from tephra_desk.gui.action_set import Action

ACTIONS: list[Action] = []
