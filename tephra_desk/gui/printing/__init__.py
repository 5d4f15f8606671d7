"""Printouts: written as blocks of markup, flowed onto pages, then shown, saved or printed."""
