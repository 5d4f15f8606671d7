"""The rules of the Tephra Playing Guide. Page numbers refer to it."""
