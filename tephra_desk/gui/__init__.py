"""The window."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide reads the source of each later import, looking for `__feature__`, which the desk
# never uses. That takes a tenth of start-up.
builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
