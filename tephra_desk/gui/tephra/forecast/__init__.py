"""Forecasts in the window."""
